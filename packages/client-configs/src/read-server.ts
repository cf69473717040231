import { readFileSync } from 'node:fs';
import {
  decodeUtf8,
  isJsonObject,
  type Json,
  type JsonObject,
  PlugyardError,
  quote,
  stringifyJson,
  tryOr,
} from '@plugyard/core';
import dotenv from 'dotenv';
import type { LocalServer, RemoteServer, Server } from './clients.js';
import type { Variables } from './variables.js';

const URL_KEYS = ['url', 'httpUrl', 'serverUrl'];

export function looksLikeServer(entry: Json | undefined): boolean {
  return isJsonObject(entry) && ['command', ...URL_KEYS].some((key) => key in entry);
}

/** Reads an entry of any client, since their spellings do not conflict. Throws the reason if it names no server. */
export function readServer(entry: JsonObject, variables: Variables): Server {
  const url = URL_KEYS.map((key) => entry[key]).find(Boolean);
  if (entry.command) return readLocal(entry, variables);
  if (url) return readRemote(asText(url, 'Its address'), entry, variables);
  throw unreadable(
    entry.settings || entry.source === 'extension'
      ? "It belongs to one of the editor's extensions."
      : 'It has neither a "command" nor a "url".',
  );
}

function readLocal(written: JsonObject, variables: Variables): LocalServer {
  // Zed once nested it all under `command`, and opencode has the whole command line there.
  const entry = isJsonObject(written.command) ? { ...written.command, command: written.command.path ?? '' } : written;
  const { command: line, args: rest, env: own, environment, env_vars: passed, envFile, cwd } = entry as JsonObject;
  const env = {
    ...(envFile ? readEnvFile(variables.path(variables.fill(asText(envFile, '"envFile"'))), variables) : {}),
    ...variables.passOn(asList(passed, '"env_vars"')),
    ...filled(asMap(own ?? environment, '"env"'), variables),
  };
  const words = [...asList([line ?? []].flat(), '"command"'), ...asList(rest, '"args"')];
  const [command = '', ...args] = words.map((word) => variables.fill(word, '', env));
  return { command, args, env, ...(cwd ? { cwd: variables.path(variables.fill(asText(cwd, '"cwd"'))) } : {}) };
}

function readRemote(url: string, entry: JsonObject, variables: Variables): RemoteServer {
  const reference = (name: Json): string => `\${env:${asText(name, 'A variable')}}`;
  const fromEnvironment = Object.entries(asMap(entry.env_http_headers, '"env_http_headers"'));
  const headers = {
    ...asMap(entry.headers ?? entry.http_headers, '"headers"'),
    ...Object.fromEntries(fromEnvironment.map(([header, name]) => [header, reference(name)])),
    ...(entry.bearer_token_env_var ? { Authorization: `Bearer ${reference(entry.bearer_token_env_var)}` } : {}),
  };
  return { url: variables.fill(url).trim(), headers: filled(headers, variables) };
}

/** Leaves out each member whose variable came to nothing, as `${KEY:-}` or an empty answer does. */
function filled(map: Record<string, string>, variables: Variables): Record<string, string> {
  const members = Object.entries(map).flatMap(([name, text]) => {
    const value = variables.fill(text, name);
    return value !== text && /^(Bearer )?$/i.test(value) ? [] : [[name, value] as const];
  });
  return Object.fromEntries(members);
}

function readEnvFile(file: string, variables: Variables): Record<string, string> {
  const text = tryOr(undefined, () => decodeUtf8(readFileSync(file)));
  if (text === undefined) throw unreadable(`Its "envFile" is missing, or is not UTF-8 text: ${file}`);
  variables.taken.add(file);
  return dotenv.parse(text);
}

function asText(value: Json, what: string): string {
  if (typeof value === 'object') throw unreadable(`${what} must be text, and is ${kindOf(value)}.`);
  return typeof value === 'string' ? value : stringifyJson(value);
}

function asList(value: Json | undefined, what: string): string[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) throw unreadable(`${what} must be a list, and is ${kindOf(value)}.`);
  return value.map((item) => asText(item, `Each item of ${what}`));
}

function asMap(value: Json | undefined, what: string): Record<string, string> {
  if (value === undefined || value === null) return {};
  if (!isJsonObject(value)) throw unreadable(`${what} must be an object, and is ${kindOf(value)}.`);
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(members.map(([name, member]) => [name, asText(member, `${quote(name)} in ${what}`)]));
}

/** Never the value itself, which may be a key. */
function kindOf(value: Json): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'a list' : typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

function unreadable(reason: string): PlugyardError {
  return new PlugyardError('INPUT_INVALID', reason);
}
