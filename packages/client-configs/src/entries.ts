import { basename } from 'node:path';
import { isJsonObject, type Json, messageOf, valueAt } from '@plugyard/core';
import { CLIENT_NAMES, type ClientName, clientOf, type Server } from './clients.js';
import type { ConfigDocument } from './document.js';
import type { ConfigFile, Surroundings } from './find-files.js';
import { looksLikeServer, readServer } from './read-server.js';
import { type Question, type VariableContext, Variables } from './variables.js';

/** One server of a settings file. */
export type Entry = {
  name: string;
  /** Where it stands in the file. */
  path: string[];
  /** The client whose way of writing a server this part of the file follows. */
  client: ClientName;
  /** Where its relative paths start. */
  project: string;
} & (
  | { skipped: string }
  | {
      /** Each missing value is an empty text in it. */
      server: Server;
      missing: Question[];
      /** The user's variables and files whose values are now in `server`. */
      taken: string[];
    }
);

export interface EntryOptions extends Pick<Surroundings, 'env'>, Omit<ConfigFile, 'path'> {
  /** By the id of a `Question`. An empty answer leaves out the variable or header that it was for. */
  answers?: Record<string, string>;
}

/** A place in a file that maps names to servers. */
interface Section {
  path: string[];
  client: ClientName;
  project: string;
  /** The names that a list beside it turns off. */
  turnedOff: Json | undefined;
}

/** Every entry of the file, in its order. */
export function readEntries(document: ConfigDocument, options: EntryOptions): Entry[] {
  const inputs = inputsOf(document);
  return sectionsOf(document, options).flatMap(({ path, client, project, turnedOff }) =>
    membersOf(valueAt(document.value, path)).map(([name, entry]): Entry => {
      const place = { name, path: [...path, name], client, project };
      if (!isJsonObject(entry)) return { ...place, skipped: 'It is not an object.' };
      if (entry.disabled === true || entry.enabled === false || (Array.isArray(turnedOff) && turnedOff.includes(name)))
        return { ...place, skipped: 'It is turned off in the client.' };
      const { env, answers = {} } = options;
      const variables = new Variables({ env, answers, project, inputs, expandsBareNames: client === 'gemini' }, name);
      try {
        const server = readServer(entry, variables);
        return { ...place, server, missing: [...variables.missing.values()], taken: [...variables.taken] };
      } catch (error) {
        return { ...place, skipped: messageOf(error) };
      }
    }),
  );
}

function sectionsOf({ file, value }: ConfigDocument, { client, project }: EntryOptions): Section[] {
  const holdsServers = (path: string[]): boolean =>
    membersOf(valueAt(value, path)).some(([, entry]) => looksLikeServer(entry));
  const section = (path: string[], turnedOff?: Json): Section => {
    const byName = basename(file) === 'settings.json' ? 'gemini' : undefined;
    const candidates = [client, byName, ...CLIENT_NAMES] as const;
    const writer = candidates.find((name) => name && clientOf(name).key === path.at(-1)) ?? 'claude-code';
    return { path, client: writer, project, turnedOff };
  };
  // Gemini CLI has options under `mcp`, and VS Code's general settings have `mcp.servers`.
  const keyed = [
    ...['mcpServers', 'servers', 'mcp_servers', 'context_servers'].filter((key) => key in value).map((key) => [key]),
    ...[['mcp'], ['mcp', 'servers']].filter(holdsServers),
  ].map((path) => section(path, valueAt(value, ['mcp', 'excluded'])));
  const ofProjects = membersOf(value.projects).map(([folder, settings]) => ({
    ...section(['projects', folder, 'mcpServers'], valueAt(settings, ['disabledMcpServers'])),
    project: folder,
  }));
  return keyed.length === 0 && holdsServers([]) ? [section([])] : [...keyed, ...ofProjects];
}

function inputsOf({ value }: ConfigDocument): VariableContext['inputs'] {
  const declared = [value.inputs, valueAt(value, ['mcp', 'inputs'])].flat().filter(isJsonObject);
  const text = (member: Json | undefined): string | undefined => (typeof member === 'string' ? member : undefined);
  return new Map(
    declared.map((input) => [
      text(input.id) ?? '',
      { description: text(input.description), password: input.password === true, default: text(input.default) },
    ]),
  );
}

function membersOf(value: Json | undefined): [string, Json][] {
  return isJsonObject(value) ? Object.entries(value) : [];
}
