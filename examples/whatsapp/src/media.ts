import { createWriteStream, mkdirSync, openSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const MAX_FILE_BYTES = 100 * 2 ** 20;
/** Anyone can send files, and only the host knows who counts, so old ones make room. */
const MAX_FOLDER_BYTES = 2 ** 30;
const DOWNLOAD_TIMEOUT_MS = 5 * 60_000;

/** Returns the file's path. Its name takes nothing from the sender but a plain extension. */
export async function saveMedia(
  download: () => Promise<AsyncIterable<Uint8Array>>,
  folder: string,
  mime = '',
): Promise<string> {
  mkdirSync(folder, { recursive: true });
  makeRoom(folder);
  const path = join(
    folder,
    `${Date.now()}-${crypto.randomUUID()}.${/^\w+\/([a-z0-9]{1,5})$/.exec(mime)?.[1] ?? 'bin'}`,
  );
  // Opened here, since a stream could still create the file after an early failure has been cleared up.
  const file = createWriteStream(path, { fd: openSync(path, 'wx') });
  try {
    await pipeline(Readable.from(limited(download)), file, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    return path;
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
}

async function* limited(download: () => Promise<AsyncIterable<Uint8Array>>): AsyncIterable<Uint8Array> {
  let bytes = 0;
  for await (const chunk of await download()) {
    bytes += chunk.length;
    if (bytes > MAX_FILE_BYTES) throw new Error('The file is too large.');
    yield chunk;
  }
}

function makeRoom(folder: string): void {
  let bytes = 0;
  for (const name of readdirSync(folder).sort().reverse()) {
    bytes += statSync(join(folder, name)).size;
    if (bytes > MAX_FOLDER_BYTES) rmSync(join(folder, name));
  }
}
