import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isInside, isJsonObject, type Json, type JsonObject, messageOf, PlugyardError, quote } from '@plugyard/core';
import type { PythonStart } from '@plugyard/manifest-schema';
import { parse } from 'smol-toml';
import { normalName, type Requirements } from './python.js';

/** What a plugin's own files say that it needs. */
export interface Declared extends Pick<Requirements, 'requirements' | 'python' | 'preferred'> {
  /** The `[project]` table of its pyproject.toml, and the folder of that file. */
  project?: { folder: string; table: JsonObject };
}

const VERSION_RANGE = String.raw`[<>=!~]{1,3} ?\d[\w.*+!-]*`;
/** A name, with extras, versions, markers and hashes. It admits no address, path, option or `${VARIABLE}`. */
const FROM_INDEX = new RegExp(
  [
    String.raw`^[a-z\d][\w.-]* ?(\[[\w ,.-]*\])?`,
    String.raw`( ?\(? ?${VERSION_RANGE}( ?, ?${VERSION_RANGE})* ?\)?)?`,
    String.raw`( ?;([\w <>=!~.()]|"[\w .*-]*"|'[\w .*-]*')+)?`,
    String.raw`( --hash[= ]\w+:\w+)*$`,
  ].join(''),
  'i',
);
const ARCHIVE = /\.(whl|zip|tar|t[gbxl]z|gz|bz2|xz|zst|lz|lzma)\s*($|[[;]|--hash)/i;
const VERSIONS = /^[\d<>=!~][\d\s<>=!~.*,abrc]*$/;
const INLINE_METADATA = /^# \/\/\/ script[ \t]*\n((?:#(?: .*)?\n)+?)# \/\/\/[ \t]*$/m;

/**
 * Reads the script's inline metadata, or else the nearest pyproject.toml or requirements.txt. uv is never given these
 * files: they could make it build code, or send the owner's variables to an address, before there is any consent.
 */
export function readDeclared(root: string, { script, python, uvRun }: PythonStart): Declared {
  const from = uvRun ? uvRun.project : posix.dirname(script ?? '.');
  const own = (script && readInline(root, script)) || (from && readNearest(root, from, uvRun?.extras ?? [])) || {};
  const declared: Declared = { requirements: [], ...own };
  const added = [
    ...checked(uvRun?.packages ?? [], 'The command'),
    ...(uvRun?.requirementFiles ?? []).flatMap((file) => readRequirementsFile(root, file)),
  ];
  const version = python ?? declared.python;
  if (version !== undefined && !VERSIONS.test(version))
    throw invalid(`${quote(version)} is not a version of Python.`, 'Write one such as 3.12, or >=3.10.');
  const ownName = normalName(textOf(declared.project?.table.name) ?? '');
  return {
    ...declared,
    python: version,
    // The project itself is in the package.
    requirements: [...declared.requirements, ...added].filter((line) => normalName(line) !== ownName),
  };
}

function readInline(root: string, script: string): Declared | undefined {
  const block = INLINE_METADATA.exec(readText(root, script) ?? '')?.[1];
  if (block === undefined) return undefined;
  const metadata = parseToml(block.replace(/^# ?/gm, ''), `The inline metadata of ${script}`);
  return fromTable(metadata, metadata, script, []);
}

function readNearest(root: string, folder: string, extras: string[]): Declared | undefined {
  const file = posix.join(folder, 'pyproject.toml');
  const document = parseToml(readText(root, file) ?? '', file);
  const table = document.project;
  const declared = isJsonObject(table)
    ? { ...fromTable(table, document, file, extras), project: { folder, table }, preferred: readUvLock(root, folder) }
    : undefined;
  const list = posix.join(folder, 'requirements.txt');
  if (!declared?.requirements.length && readText(root, list) !== undefined)
    return { ...declared, requirements: readRequirementsFile(root, list) };
  return declared ?? (folder === '.' ? undefined : readNearest(root, posix.dirname(folder), extras));
}

function fromTable(table: JsonObject, document: JsonObject, file: string, extras: string[]): Declared {
  const optional = tableAt(table, 'optional-dependencies');
  const lists = [table.dependencies, ...extras.map((extra) => optional[extra])].map((list) => list ?? []);
  const lines = lists.flat();
  if (!lists.every(Array.isArray) || !lines.every((line) => typeof line === 'string'))
    throw invalid(`The dependencies in ${file} are not a list of text.`, 'Write: dependencies = ["httpx>=0.27"]');
  // A package of that name on the index would be somebody else's.
  const elsewhere = Object.keys(tableAt(document, 'tool', 'uv', 'sources')).map(normalName);
  const redirected = lines.find((line) => elsewhere.includes(normalName(line)));
  if (redirected) throw notFromIndex(`${file} has a source of its own for ${quote(redirected)}`);
  return { requirements: checked(lines, file), python: textOf(table['requires-python']) };
}

function readRequirementsFile(root: string, file: string, seen = new Set<string>()): string[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const text = readText(root, file);
  if (text === undefined) throw invalid(`The package has no ${file}.`, 'Add that file, or correct its name.');
  const lines = text.replaceAll('\\\n', ' ').split('\n');
  return lines.flatMap((written) => {
    const line = written.replace(/(^|\s)#.*/, '').trim();
    const included = /^(?:-r|--requirement)[\s=]*(.+)/.exec(line)?.[1];
    if (included) return readRequirementsFile(root, posix.join(posix.dirname(file), included), seen);
    return line ? checked([line], file) : [];
  });
}

/** The versions that the author tested with. */
function readUvLock(root: string, folder: string): string[] {
  const file = posix.join(folder, 'uv.lock');
  const entries = [parseToml(readText(root, file) ?? '', file).package].flat().filter(isJsonObject);
  return entries.map(({ name, version }) => `${textOf(name)}==${textOf(version) ?? '0'}`).filter(isFromIndex);
}

function checked(lines: string[], where: string): string[] {
  const other = lines.find((line) => !isFromIndex(line.trim()));
  if (other !== undefined) throw notFromIndex(`${where} asks for ${quote(other)}`);
  return lines.map((line) => line.trim());
}

function isFromIndex(line: string): boolean {
  return !/[\r\n]/.test(line) && FROM_INDEX.test(line.replace(/\s+/g, ' ')) && !ARCHIVE.test(line);
}

/** PowerShell writes `pip freeze > requirements.txt` as UTF-16. */
function readText(root: string, file: string): string | undefined {
  const path = join(root, file);
  if (!isInside(path, root) || !statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const bytes = readFileSync(path);
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes).replace(/\r\n?/g, '\n');
}

function parseToml(text: string, what: string): JsonObject {
  try {
    return parse(text) as JsonObject;
  } catch (error) {
    throw invalid(`${what} cannot be read. ${messageOf(error).trim()}`, 'Correct its TOML.');
  }
}

function tableAt(table: JsonObject, ...keys: string[]): JsonObject {
  return keys.reduce((parent, key) => (isJsonObject(parent[key]) ? parent[key] : {}), table);
}

export function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function notFromIndex(lead: string): PlugyardError {
  return invalid(
    `${lead}, but only packages of your own index are installed, by name.`,
    'Its author can name a published version, such as httpx>=0.27, or copy that code into the plugin.',
  );
}

function invalid(message: string, hint: string): PlugyardError {
  return new PlugyardError('SOURCE_INVALID', message, { hint });
}
