import { chmod, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { type JsonObject, valueAt } from '@plugyard/core';
import { type ClientName, clientOf, type Server } from './clients.js';
import type { ConfigDocument, Edit } from './document.js';
import type { Entry } from './entries.js';
import { addTable } from './toml.js';

const BYTE_ORDER_MARK = '\uFEFF';

/** The edits that put one server, called `name`, in the place of `entries`. A section that has that name keeps it. */
export function replaceEntries(document: ConfigDocument, entries: Entry[], name: string, server: Server): Edit[] {
  const sections = new Map(entries.map(({ path, client }) => [JSON.stringify(path.slice(0, -1)), { path, client }]));
  const additions = [...sections.values()]
    .map(({ path, client }) => ({ path: path.with(-1, name), value: clientOf(client).write(server) }))
    .filter(({ path }) => valueAt(document.value, path) === undefined);
  return [...entries.map(({ path }) => ({ path })), ...additions];
}

/** The edits that make `paths` say again what they said in `original`. What has been put back by hand stays. */
export function restoreEntries(current: ConfigDocument, original: ConfigDocument, paths: string[][]): Edit[] {
  return paths
    .map((path) => ({ path, value: valueAt(original.value, path) }))
    .filter(({ path, value }) => value === undefined || valueAt(current.value, path) === undefined)
    .reverse();
}

/** Replaces the file's text atomically. A link stays a link, and the mode and a byte-order mark stay too. */
export async function saveText(file: string, text: string): Promise<void> {
  const target = await realpath(file);
  const mark = (await readFile(target, 'utf8')).startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const draft = `${target}.${process.pid}.new`;
  try {
    await writeFile(draft, mark + text, { mode: 0o600, flush: true });
    await chmod(draft, (await stat(target)).mode);
    await rename(draft, target);
  } finally {
    await rm(draft, { force: true });
  }
}

/** What to add to a client's settings so that it uses `server`, as data and as text in the file's syntax. */
export function snippetFor(client: ClientName, name: string, server: Server): { settings: JsonObject; text: string } {
  const { key, files, write } = clientOf(client);
  const settings = { [key]: { [name]: write(server) } };
  const isToml = files[0].endsWith('.toml');
  return { settings, text: isToml ? addTable('', [key, name], write(server)) : JSON.stringify(settings, null, 2) };
}
