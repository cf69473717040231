import { constants, open, readlink, realpath } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import {
  abortWith,
  type Attachment,
  formatBytes,
  isInside,
  PlugyardError,
  toErrorInfo,
  untilAborted,
} from '@plugyard/core';
import mime from 'mime';
import { describeError } from '../conversation/phrases.js';
import type { Extras } from '../conversation/types.js';
import type { Deps } from '../options.js';
import type { ChannelAttachment } from './wire.js';

const MAX_ATTACHMENT_BYTES = 25 * 2 ** 20;
const TRANSCRIBE_TIMEOUT_MS = 120_000;

export function isAudio({ kind }: ChannelAttachment): boolean {
  return kind === 'voice' || kind === 'audio';
}

/** Reads a message's files and transcribes its voice notes. One that fails does not spoil the others. */
export async function loadAttachments(deps: Deps, items: ChannelAttachment[], signal: AbortSignal): Promise<Extras> {
  const extras: Extras = { transcripts: [], attachments: [], problems: [] };
  for (const item of items) {
    try {
      const file = await readAttachment(deps, item);
      if (isAudio(item)) extras.transcripts.push(await transcribe(deps, file, signal));
      else extras.attachments.push(file);
    } catch (error) {
      signal.throwIfAborted();
      const what = isAudio(item) ? 'your voice note' : `\`${nameOf(item)}\``;
      extras.problems.push(`I could not read ${what}. ${describeError(toErrorInfo(error))}`);
    }
  }
  return extras;
}

export async function readAttachment({ files }: Deps, item: ChannelAttachment): Promise<Attachment> {
  const name = nameOf(item);
  const usualType = isAudio(item) ? 'audio/ogg' : item.kind === 'image' ? 'image/jpeg' : 'application/octet-stream';
  const mimeType =
    item.mime?.split(';')[0]?.trim().toLowerCase() || mime.getType(name) || mime.getType(item.path) || usualType;
  return { name, mimeType, bytes: await readWithin(files.folders(), item.path) };
}

function nameOf({ name, path }: ChannelAttachment): string {
  return basename(name ?? path);
}

async function readWithin(folders: string[], path: string): Promise<Uint8Array> {
  // One error for a file that is missing and one that is outside, or the plugin could probe the host's disk.
  const refuse = (): never => {
    throw new PlugyardError('NOT_ALLOWED', "It is not a file in the channel plugin's own folders.");
  };
  const isAllowed = (real: string): boolean => folders.some((folder) => isInside(real, folder));
  const real = await realpath(path).catch(refuse);
  if (!isAllowed(real)) refuse();
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const handle = await open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(refuse);
  try {
    // The plugin may have swapped a folder for a link since the check, so the kernel is asked what was opened.
    // Only Linux has a jail: elsewhere a plugin can read the file itself.
    if (process.platform === 'linux' && !isAllowed(await readlink(`/proc/self/fd/${handle.fd}`))) refuse();
    const stats = await handle.stat();
    if (!stats.isFile()) refuse();
    if (stats.size === 0) throw new PlugyardError('INPUT_INVALID', 'It is empty.');
    if (stats.size > MAX_ATTACHMENT_BYTES) {
      throw new PlugyardError('LIMIT_EXCEEDED', `It has ${formatBytes(stats.size)}, and the limit is 25 MiB.`);
    }
    return await buffer(handle.createReadStream({ end: stats.size - 1, autoClose: false }));
  } finally {
    await handle.close();
  }
}

async function transcribe({ transcribe, clock }: Deps, audio: Attachment, signal: AbortSignal): Promise<string> {
  if (!transcribe)
    throw new PlugyardError('NEEDS_SETUP', 'Nothing is set up to transcribe it.', { hint: 'Send it as text.' });
  const over = new AbortController();
  const unlink = abortWith(over, signal);
  const cancelTimer = clock.after(TRANSCRIBE_TIMEOUT_MS, () =>
    over.abort(new PlugyardError('TIMED_OUT', 'Transcribing it took too long.')),
  );
  try {
    const words = (await untilAborted(transcribe(audio, over.signal), over.signal)).trim();
    if (!words) throw new PlugyardError('INPUT_INVALID', 'I heard no words in it.');
    return words;
  } finally {
    cancelTimer();
    unlink();
  }
}
