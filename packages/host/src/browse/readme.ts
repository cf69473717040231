import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { formatBytes, isInside, PlugyardError } from '@plugyard/core';
import { readFile } from '../assets/library.js';
import type { Package } from '../packages/packages.js';

export const README_LIMITS = { textBytes: 200_000, pictureBytes: 10e6 } as const;

const README_NAME = /^readme(?:[._-]([a-z]{2,3}(?:[-_]\w+)?))?\.(?:md|markdown)$/i;
const FOLDER_IN_REPOSITORY = /^https:\/\/[^/]+\/[^?#]+\/(?:tree|src\/branch)\/[^?#]+/;
const WHOLE_REPOSITORY = /^https:\/\/(?:github|gitlab)\.com\/[\w.-]+\/[\w.-]+?(?=(?:\.git)?\/?(?:[?#]|$))/;

export interface Readme {
  /** Markdown, as its author wrote it. */
  text: string;
  /** The file is longer than `README_LIMITS.textBytes`. */
  isCut: boolean;
  /** What its relative links count from, where that is known. */
  repository?: string;
}

export interface Picture {
  mimeType: string;
  /** Base64. */
  data: string;
}

export async function readReadme(installed: Package, locale: string): Promise<Readme | null> {
  const name = chooseReadme(await readdir(installed.dir), locale);
  const file = name && (await fileInside(installed, name));
  if (!file) return null;
  return {
    text: await text(readFile(file.path, { end: README_LIMITS.textBytes - 1 })),
    isCut: file.size > README_LIMITS.textBytes,
    repository: repositoryOf(installed),
  };
}

export async function readPicture(installed: Package, path: string): Promise<Picture> {
  const { default: mime } = await import('mime');
  const file = await fileInside(installed, path);
  const mimeType = file && mime.getType(file.path);
  if (!file || !mimeType?.startsWith('image/'))
    throw new PlugyardError('NOT_FOUND', `The package has no picture ${JSON.stringify(path)}.`);
  if (file.size > README_LIMITS.pictureBytes)
    throw new PlugyardError('LIMIT_EXCEEDED', `${path} is larger than ${formatBytes(README_LIMITS.pictureBytes)}.`);
  return { mimeType, data: (await buffer(readFile(file.path))).toString('base64') };
}

/** The reader's language, a variant of it, the file that names none, English, or else any. */
function chooseReadme(names: string[], locale: string): string | undefined {
  const found = names.sort().flatMap((name) => {
    const match = README_NAME.exec(name);
    return match ? [{ name, tag: (match[1] ?? '').toLowerCase().replace('_', '-') }] : [];
  });
  const wanted = locale.toLowerCase();
  const inLanguageOf = (other: string): (typeof found)[number] | undefined =>
    found.find(({ tag }) => tag.split('-')[0] === other.split('-')[0]);
  const exact = found.find(({ tag }) => tag === wanted);
  return (exact ?? inLanguageOf(wanted) ?? inLanguageOf('') ?? inLanguageOf('en') ?? found[0])?.name;
}

/** Links are resolved first, so that none leads out of the package. */
async function fileInside({ dir }: Package, name: string): Promise<{ path: string; size: number } | undefined> {
  const path = await realpath(join(dir, name)).catch(() => undefined);
  if (!path || !isInside(path, dir)) return undefined;
  const stats = await stat(path);
  return stats.isFile() ? { path, size: stats.size } : undefined;
}

/** A homepage that is no repository, such as a product's site, has none of the package's files. */
function repositoryOf({ plugin: { homepage = '' }, origin }: Package): string | undefined {
  const folder = FOLDER_IN_REPOSITORY.exec(homepage)?.[0];
  if (folder) return folder.replace(/\/?$/, '/');
  const released = origin.kind === 'github' && `https://github.com/${origin.ref.replace(/^github:|@.*/g, '')}`;
  const root = WHOLE_REPOSITORY.exec(homepage)?.[0] ?? released;
  return root ? `${root}/tree/HEAD/` : undefined;
}
