import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { hasSystemCode, PlugyardError, shellWord } from '@plugyard/core';
import { parseManifest } from '@plugyard/manifest-schema';
import { type Session, UsageError } from '../session.js';
import { bold, lines, section, yellow } from '../terminal/layout.js';
import { type Draft, fromExample, fromTemplate, withProjectFiles } from './drafts.js';
import { fromServer } from './mcp-draft.js';
import { fromTypeScriptTemplate } from './typescript-draft.js';

export interface InitFlags {
  typescript?: boolean;
  outOfProcess?: boolean;
  script?: boolean;
  mcp?: string;
  template?: string;
}

export async function init(session: Session, id: string, flags: InitFlags): Promise<void> {
  const draft = withProjectFiles(id, draftFor(id, flags));
  const tools = readTools(draft);
  await writeNew(id, draft);
  const next = [
    `cd ${shellWord(id)}`,
    ...(flags.typescript ? ['npm install'] : []),
    'plugyard plugins validate',
    'plugyard test',
    'plugyard plugins install . --yes',
    tools.includes('greet') ? `plugyard call ${id}__greet name=Ada` : `plugyard tools ${id}`,
  ];
  session.report({ id, dir: resolve(id), files: [...draft.files.keys()].sort(), note: draft.note, next }, (made) =>
    lines(
      `Made ${bold(made.dir)}`,
      section('Files', made.files),
      made.note && `\n${yellow(made.note)}`,
      section('Next', made.next),
      '\nWhile you edit, "plugyard dev" reloads on save.',
    ),
  );
}

function draftFor(id: string, { typescript, outOfProcess, script, mcp, template }: InitFlags): Draft {
  if (template !== undefined) return fromExample(template, id);
  if (mcp !== undefined) return fromServer(mcp, id);
  if (typescript) return fromTypeScriptTemplate(id);
  if (script) return fromTemplate('script', id);
  return fromTemplate(outOfProcess ? 'out-of-process' : 'in-process', id);
}

/** Also refuses an id that has the right shape, and is reserved. */
function readTools({ format, files }: Draft): string[] {
  const [file] = format.files;
  const parsed = parseManifest(files.get(file) ?? '', { file });
  if (parsed.ok) return parsed.plugin.tools.map(({ name }) => name);
  throw new UsageError(parsed.issues.map(({ message }) => message).join(' '), parsed.issues[0]?.cure);
}

/** Accepts an empty folder, or a fresh clone of an empty repository. */
async function writeNew(dir: string, { files }: Draft): Promise<void> {
  const present = await readdir(dir).catch((error: unknown) => (hasSystemCode(error, 'ENOENT') ? [] : [dir]));
  if (present.some((name) => name !== '.git')) {
    throw new PlugyardError('ALREADY_EXISTS', `${resolve(dir)} already exists, and is not an empty folder.`, {
      hint: 'Nothing was written. Choose another id, or run this in another folder.',
    });
  }
  for (const [path, content] of files) {
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await writeFile(join(dir, path), content, { flag: 'wx' });
  }
}
