import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type JsonObject, truncate } from '@plugyard/core';
import { BUNDLE_COMMAND, pluginApiTypesUrl } from '@plugyard/inproc-runtime';
import { isPluginId, listFormats, type ManifestFormat, parseManifest } from '@plugyard/manifest-schema';
import { UsageError } from '../session.js';

/** A new plugin, before any of it is written. */
export interface Draft {
  format: ManifestFormat;
  /** By path, with forward slashes. */
  files: Map<string, string | Buffer>;
  /** What its author must know. */
  note?: string;
}

const TEMPLATES = fileURLToPath(new URL('../templates', import.meta.url));
const EXAMPLES = fileURLToPath(new URL('../examples', import.meta.url));
const MAX_NAME_LENGTH = 60;
const MAX_COMMAND_LENGTH = 30;

/** The files of `overlay`, another folder of templates, are added or take the place of the template's. */
export function fromTemplate(template: string, id: string, overlay?: string): Draft {
  const fillWith = (command: string): Draft => {
    const values: Record<string, string> = { ID: id, NAME: nameFor(id), COMMAND: command, BUNDLE: BUNDLE_COMMAND };
    const fill = (text: string): string =>
      text.replace(/__(ID|NAME|COMMAND|BUNDLE)__/g, (_, key: string) => values[key] ?? '');
    const { format, files } = readDraft(join(TEMPLATES, template), id, fill);
    return { format, files: new Map([...files, ...(overlay ? readFiles(join(TEMPLATES, overlay), fill) : [])]) };
  };
  const command = id.replaceAll('-', '_').slice(0, MAX_COMMAND_LENGTH);
  const draft = fillWith(command);
  const [file] = draft.format.files;
  // The parser knows which names are taken: by a built-in command, or by the template's tool.
  return parseManifest(draft.files.get(file) ?? '', { file }).ok ? draft : fillWith(`${command}_hello`);
}

export function fromExample(example: string, id: string): Draft {
  const examples = readdirSync(EXAMPLES).flatMap((name) => {
    const file = readdirSync(join(EXAMPLES, name)).find(isManifest);
    return file ? [{ name, id: String(JSON.parse(readFileSync(join(EXAMPLES, name, file), 'utf8')).id) }] : [];
  });
  const chosen = examples.find((each) => each.name === example || each.id === example);
  if (!chosen) {
    const names = examples.map(({ name }) => name).join(', ');
    throw new UsageError(`There is no example ${JSON.stringify(example)}.`, `The examples are ${names}.`);
  }
  const draft = readDraft(join(EXAMPLES, chosen.name), id, (text) =>
    text
      .replace(/## As a template/, '## The code')
      .replace(/\n```sh\nplugyard plugins init .*\n```\n/, '')
      .replace(/^plugyard plugins init .*\ncd \S+ && /m, '')
      .replaceAll(`${chosen.id}__`, () => `${id}__`)
      .replaceAll(`install examples/${chosen.name}`, 'install .')
      .replace(/(?<=plugyard (?:tools|\w+ \w+) )\S+/g, (word) => (word === chosen.id ? id : word)),
  );
  // A scenario may hold the manifest of an earlier version.
  for (const path of [...draft.files.keys()].filter((each) => isManifest(basename(each)))) {
    editManifest(draft, { id, name: nameFor(id), ...(!path.includes('/') && { version: '0.1.0' }) }, path);
  }
  return draft;
}

/** Adds what a repository needs, where the draft has none of its own. */
export function withProjectFiles(id: string, draft: Draft): Draft {
  const { format, files } = draft;
  const [manifest] = format.files;
  const schema = `.vscode/${manifest.replace(/json$/, 'schema.json')}`;
  const asset = format.releaseAsset ?? `${id}.${format.archive}`;
  const added: Draft['files'] = new Map([
    ['.gitignore', commonFile('gitignore')],
    ['.github/workflows/plugin.yml', commonFile('workflow.yml').replaceAll('__ASSET__', asset)],
    // Mercury refuses a `$schema` key in the manifest.
    ['.vscode/settings.json', toJson({ 'json.schemas': [{ fileMatch: [manifest], url: `./${schema}` }] })],
    [schema, toJson(format.schema)],
  ]);
  if (String(files.get(manifest)).includes('"in-process"')) {
    added.set('mercury-plugin.d.ts', readFileSync(pluginApiTypesUrl));
  }
  return { ...draft, files: new Map([...added, ...files]) };
}

export function commonFile(name: string): string {
  return readFileSync(join(TEMPLATES, 'common', name), 'utf8');
}

export function editManifest({ files, format }: Draft, fields: JsonObject, path: string = format.files[0]): void {
  files.set(path, toJson({ ...JSON.parse(String(files.get(path))), ...fields }));
}

function readDraft(dir: string, id: string, edit: (text: string) => string): Draft {
  const format = listFormats().find(({ files }) => existsSync(join(dir, files[0])));
  if (!format) throw new Error(`The template in ${dir} has no manifest.`);
  checkId(id, format);
  return { format, files: readFiles(dir, edit) };
}

function readFiles(dir: string, edit: (text: string) => string): Draft['files'] {
  const files: Draft['files'] = new Map();
  for (const path of readdirSync(dir, { recursive: true, encoding: 'utf8' })) {
    if (!statSync(join(dir, path)).isFile()) continue;
    const bytes = readFileSync(join(dir, path));
    files.set(path.replaceAll(sep, '/'), isUtf8(bytes) ? edit(bytes.toString()) : bytes);
  }
  return files;
}

function checkId(id: string, { name, label, idRule }: ManifestFormat): void {
  const near = id
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^[^a-z]+|-$/g, '');
  if (isPluginId(id, name)) return;
  throw new UsageError(
    `${JSON.stringify(id)} cannot be the id. A ${label} plugin's id has ${idRule}.`,
    `Try ${isPluginId(near, name) ? near : 'my-plugin'}. The folder gets the same name.`,
  );
}

function isManifest(name: string): boolean {
  return listFormats().some(({ files }) => files[0] === name);
}

/** `dev.yourname.my-plugin` gives `My plugin`. */
function nameFor(id: string): string {
  const words = id.replace(/.*\./, '').replace(/[-_]+/g, ' ').trim() || 'Plugin';
  return truncate(words.charAt(0).toUpperCase() + words.slice(1), MAX_NAME_LENGTH);
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
