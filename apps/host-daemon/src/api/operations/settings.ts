import type { FlowState } from '@plugyard/host';
import { z } from 'zod';
import { operation } from '../operation.js';
import { byId, id, locale, name, settingValue } from '../params.js';

const answer = z.union([
  z.strictObject({ type: z.literal('value'), value: settingValue }),
  z.strictObject({ type: z.enum(['keep', 'skip', 'clear', 'back']) }),
  z.strictObject({ type: z.literal('edit'), key: name }),
  z.strictObject({ type: z.literal('open'), group: name }),
  z.strictObject({ type: z.literal('close') }),
]);
/** The dialog validates its own state. */
const state = z.unknown().describe('The state of the previous step.') as z.ZodType<FlowState>;

export const SETTINGS = [
  operation('settings.list', "Show a plugin's settings", byId),
  operation('settings.set', 'Change one setting. Empty text clears it', {
    params: { id, key: name, value: settingValue },
    args: ['id', 'key', 'value'],
  }),
  operation('settings.begin', 'Open the setup, the menu or one setting', {
    params: { id, kind: z.union([z.enum(['setup', 'menu']), z.strictObject({ edit: name })]), locale },
    args: ['id', 'kind'],
  }),
  operation('settings.advance', 'Answer one step of a dialog', {
    params: { id, state, answer, locale },
    args: ['id', 'state', 'answer'],
  }),
  operation('settings.takeNotices', 'List the missing providers and secrets that have not been reported yet', byId),

  operation('config.list', "Show the home's global settings", {}),
  operation('config.set', 'Change a global setting', {
    params: { key: name, value: settingValue },
    args: ['key', 'value'],
  }),
];
