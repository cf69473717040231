import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { Readable } from 'node:stream';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { readChunks, SMALL_FILE_BYTES } from '../files.js';
import { ARCHIVE_LIMITS, tooMany } from '../limits.js';
import { refuseEntry } from './paths.js';
import type { RawEntry } from './read-archive.js';

const UTF8_NAME_FLAG = 0x800;
const MAX_SIGNATURE_BYTES = 100_000;

/** yauzl reads a few bytes three times for each entry, which is the slowest step if it goes through the thread pool. */
class SyncReader extends yauzl.RandomAccessReader {
  readonly path: string;
  readonly fd: number;

  constructor(path: string) {
    super();
    this.path = path;
    this.fd = openSync(path, 'r');
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ): void {
    Promise.resolve()
      .then(() => readSync(this.fd, buffer, offset, length, position))
      .then((count) => done(null, count), done);
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(readChunks(this.path, end - start, start), { objectMode: false });
  }
}

export async function* readZip(archive: string): AsyncGenerator<RawEntry> {
  const reader = new SyncReader(archive);
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(
      reader,
      sizeWithoutSignature(archive, fstatSync(reader.fd).size),
      { decodeStrings: false },
    );
    if (zip.entryCount > ARCHIVE_LIMITS.entries) throw tooMany(ARCHIVE_LIMITS);
    yield* entriesOf(archive, zip);
  } finally {
    closeSync(reader.fd);
  }
}

/** A signed MCP Bundle has its signature after the end of the zip, unless the zip counts it as its comment. */
function sizeWithoutSignature(archive: string, size: number): number {
  const start = Math.max(size - MAX_SIGNATURE_BYTES, 0);
  const tail = Buffer.concat([...readChunks(archive, size - start, start)]);
  const at = tail.toString('latin1').endsWith('MCPB_SIG_END') ? tail.lastIndexOf('MCPB_SIG_V1') : -1;
  return at < 2 || tail.readUInt16LE(at - 2) === tail.length - at ? size : start + at;
}

async function* entriesOf(archive: string, zip: ZipFile): AsyncGenerator<RawEntry> {
  for await (const entry of zip.eachEntry()) {
    // macOS writes UTF-8 names without setting the flag.
    const name = yauzl.getFileNameLowLevel(UTF8_NAME_FLAG, entry.fileNameRaw, entry.extraFields, false);
    if (!entry.canDecodeFileData()) {
      const why = entry.isEncrypted() ? 'is encrypted' : 'is compressed with a method other than Deflate';
      throw refuseEntry(name, why, { hint: 'Unpack the archive yourself and install the folder.' });
    }
    const mode = entry.externalFileAttributes >>> 16;
    yield {
      name,
      type: name.endsWith('/') ? 'folder' : typeOf(mode),
      size: entry.uncompressedSize,
      isExecutable: (mode & 0o100) !== 0,
      read: () => readEntry(archive, zip, entry, name),
    };
  }
}

function typeOf(mode: number): RawEntry['type'] {
  const type = mode & constants.S_IFMT;
  if (type === 0 || type === constants.S_IFREG) return 'file';
  if (type === constants.S_IFDIR) return 'folder';
  return type === constants.S_IFLNK ? 'link' : 'special';
}

/** yauzl does not check the CRC, and a stored file has nothing else that would show damage. */
async function* readEntry(archive: string, zip: ZipFile, entry: Entry, name: string): AsyncGenerator<Uint8Array> {
  const isSmall = Math.max(entry.compressedSize, entry.uncompressedSize) <= SMALL_FILE_BYTES;
  const chunks = isSmall ? [await readAtOnce(archive, zip, entry)] : await zip.openReadStreamPromise(entry);
  let crc = 0;
  for await (const chunk of chunks as Iterable<Buffer> | AsyncIterable<Buffer>) {
    crc = crc32(chunk, crc);
    yield chunk;
  }
  if (crc !== entry.crc32) throw refuseEntry(name, 'is damaged', { hint: 'Download the archive again.' });
}

async function readAtOnce(archive: string, zip: ZipFile, entry: Entry): Promise<Buffer> {
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  const stored = Buffer.concat([...readChunks(archive, entry.compressedSize, fileDataStart)]);
  if (entry.compressionMethod === 0 || stored.length === 0) return stored;
  return inflateRawSync(stored, { maxOutputLength: Math.max(entry.uncompressedSize, 1) });
}
