import { z } from 'zod';
import { operation } from '../operation.js';
import { cwd, flag, id, localServer, name, texts } from '../params.js';

const from = name.optional().describe("A client's name, or a file. Default: every client.");
const files = { from, cwd, env: texts.optional(), answers: texts.optional() };
const settings = { ...files, text: z.string().optional().describe('Pasted settings, in place of a file.') };
const ours = z.union([localServer, z.strictObject({ url: name, headers: texts })]);

export const IMPORTS = [
  operation('imports.plan', "Read the servers of clients' settings, and fetch nothing", { params: settings }),
  operation('imports.preview', 'The plan, with a preview of each server that is ready', {
    params: settings,
    events: 'onProgress',
  }),
  operation('imports.switch', "Replace the imported entries in the clients' files with one server", {
    params: { ours, ...files },
    args: ['ours'],
  }),
  operation('imports.undo', 'Put the replaced entries back', { params: { from, cwd } }),
  operation('inventory.export', 'Describe every plugin with its source, hash, settings and grants, and no secret', {}),
  operation('inventory.preview', 'Fetch the plugins of an export that are not installed', {
    params: { text: z.string(), cwd },
    args: ['text'],
    events: 'onProgress',
  }),
  operation('inventory.apply', 'Install one plugin of an export, and set it up. This is the consent', {
    params: { text: z.string(), id, ticket: id.optional(), unconfined: flag },
    args: ['text', 'id'],
    events: 'onProgress',
  }),
];
