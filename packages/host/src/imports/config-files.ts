import {
  CLIENT_NAMES,
  type ClientName,
  type ConfigDocument,
  configPaths,
  describeFile,
  type Entry,
  findConfigFiles,
  loadDocument,
  parseDocument,
  readEntries,
} from '@plugyard/client-configs';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ErrorInfo, PlugyardError, toErrorInfo } from '@plugyard/core';
import type { Environment } from '../store/home.js';

/** Which settings to read. With neither `from` nor `text`, those of every client. */
export interface ImportOptions {
  /** A client's name, or a file. */
  from?: string;
  /** Settings that were pasted. */
  text?: string;
  /** The project whose own settings count too. Default: the working directory. */
  cwd?: string;
  /** Where the clients' files and the values of their variables are looked up. Default: the host's environment. */
  env?: Record<string, string>;
  /** For the `missing` of an earlier plan, by id. An empty answer leaves that variable or header out. */
  answers?: Record<string, string>;
}

export interface ImportFile {
  path: string;
  client?: ClientName;
  /** Why it could not be read, or changed. */
  error?: ErrorInfo;
}

export interface ReadFile extends ImportFile {
  document?: ConfigDocument;
  entries: Entry[];
}

/** Throws if not one file can be read. */
export async function readConfigFiles(hostEnv: Environment, options: ImportOptions): Promise<ReadFile[]> {
  const { from, text, answers, cwd = process.cwd() } = options;
  const env = options.env ?? hostEnv;
  if (text !== undefined) {
    const document = parseDocument(text.replace(/^\uFEFF/, ''), 'The pasted text');
    return [{ path: '', entries: readEntries(document, { project: cwd, env, answers }) }];
  }
  const client = from === undefined ? undefined : clientNamed(from);
  if (from !== undefined && !client && !existsSync(resolve(cwd, from))) {
    throw new PlugyardError('NOT_FOUND', `${from} is neither a file nor a client's name.`, {
      hint: `The clients are ${CLIENT_NAMES.join(', ')}.`,
    });
  }
  const found =
    from === undefined || client ? findConfigFiles({ cwd, env }, client) : [describeFile(from, { cwd, env })];
  if (found.length === 0) {
    throw new PlugyardError('NOT_FOUND', `No settings of ${client ?? 'any MCP client'} were found.`, {
      hint: `Name the file.${client ? ` It is not at ${configPaths(client, { cwd, env }).join(' or ')}.` : ''}`,
    });
  }
  const files = await Promise.all(
    found.map(async ({ path, ...file }): Promise<ReadFile> => {
      try {
        const document = await loadDocument(path);
        return { path, client: file.client, document, entries: readEntries(document, { ...file, env, answers }) };
      } catch (error) {
        return { path, client: file.client, error: toErrorInfo(error), entries: [] };
      }
    }),
  );
  if (files[0]?.error && files.every(({ error }) => error)) throw PlugyardError.from(files[0].error);
  return files;
}

export function clientNamed(typed: string): ClientName | undefined {
  const letters = (name: string): string => name.toLowerCase().replace(/[ _-]|cli$/g, '');
  return CLIENT_NAMES.find((name) => letters(name) === letters(typed));
}
