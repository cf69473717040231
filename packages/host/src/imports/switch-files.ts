import { hash } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import {
  type ClientName,
  editDocument,
  loadDocument,
  replaceEntries,
  restoreEntries,
  saveText,
  type Server,
} from '@plugyard/client-configs';
import { type RecordStore, toErrorInfo } from '@plugyard/core';
import type { Database } from '../store/database.js';
import type { Home } from '../store/home.js';
import { openRecords } from '../store/records.js';
import type { Descriptions } from '../views/describe.js';
import { clientNamed, type ImportFile, type ReadFile } from './config-files.js';
import { OWN_NAME, type PlanDeps, type PlannedEntry } from './plan.js';

export interface SwitchedFile extends ImportFile {
  /** The entries that were replaced, or put back. */
  names: string[];
  /** The file as it was. It is in the home, since it holds keys that must not end up in a project's repository. */
  backup?: string;
}

interface Switch {
  file: string;
  clients: ClientName[];
  names: string[];
  /** The members that were removed or added. */
  paths: string[][];
  /** Of the text that the switch wrote. */
  digest: string;
}

export interface SwitchDeps extends PlanDeps {
  database: Database;
  descriptions: Descriptions;
}

/** An entry whose plugin cannot serve it now stays in the client. */
export async function switchFiles(deps: SwitchDeps, planned: PlannedEntry[], ours: Server): Promise<SwitchedFile[]> {
  const served = new Map<ReadFile, PlannedEntry['entry'][]>();
  for (const { file, entry, shown } of planned) {
    const instance = shown.status === 'skipped' && shown.id !== undefined ? deps.registry.find(shown.id) : undefined;
    const status = instance && (await deps.descriptions.summary(instance)).status;
    if (status === 'ready' || status === 'running') served.set(file, [...(served.get(file) ?? []), entry]);
  }
  const switched: SwitchedFile[] = [];
  for (const [{ path, client, document }, entries] of served) {
    if (!document) continue;
    const names = entries.map(({ name }) => name);
    const key = `${new Date().toISOString().replaceAll(':', '-')}-${switched.length + 1}-${basename(path)}`;
    const backup = backupPath(deps.home, key);
    try {
      const edits = replaceEntries(document, entries, OWN_NAME, ours);
      const text = editDocument(document, edits);
      await mkdir(backupPath(deps.home, ''), { recursive: true, mode: 0o700 });
      await writeFile(backup, await readFile(path), { mode: 0o600, flush: true });
      const clients = client ? [client] : entries.map((entry) => entry.client);
      const paths = edits.map((edit) => edit.path);
      const record: Switch = { file: path, clients, names, paths, digest: hash('sha256', text) };
      switchesOf(deps).write({ [key]: record });
      await saveText(path, text);
      switched.push({ path, client, names, backup });
    } catch (error) {
      await forget(deps, key);
      switched.push({ path, client, names: [], error: toErrorInfo(error) });
    }
  }
  return switched;
}

/** Newest first. A file that has not changed since gets its old text, and any other keeps its later changes. */
export async function undoSwitches(deps: SwitchDeps, only: string | undefined, cwd: string): Promise<SwitchedFile[]> {
  const undone: SwitchedFile[] = [];
  for (const [key, { file, clients, names, paths, digest }] of switchesOf(deps).list<Switch>('', { reverse: true })) {
    if (only !== undefined && file !== resolve(cwd, only) && !clients.some((name) => name === clientNamed(only)))
      continue;
    const backup = backupPath(deps.home, key);
    try {
      const [current, original] = await Promise.all([loadDocument(file), loadDocument(backup)]);
      const isUnchanged = hash('sha256', current.text) === digest;
      await saveText(
        file,
        isUnchanged ? original.text : editDocument(current, restoreEntries(current, original, paths)),
      );
      await forget(deps, key);
      undone.push({ path: file, client: clients[0], names });
    } catch (error) {
      undone.push({ path: file, client: clients[0], names: [], backup, error: toErrorInfo(error) });
    }
  }
  return undone;
}

async function forget(deps: SwitchDeps, key: string): Promise<void> {
  switchesOf(deps).write({ [key]: undefined });
  await rm(backupPath(deps.home, key), { force: true });
}

function switchesOf({ database }: SwitchDeps): RecordStore {
  return openRecords(database, 'client-switches');
}

function backupPath(home: Home, key: string): string {
  return join(home.root, 'client-backups', key);
}
