import type { TarEntry } from '../tar.js';

type Header = Omit<TarEntry, 'read' | 'type'> & { type: TarEntry['type'] | 'pax' };

const RECORD_BYTES = 512;
const ZEROS = Buffer.alloc(2 * RECORD_BYTES);
const TYPE_FLAGS: Partial<Record<Header['type'], string>> = { symlink: '2', directory: '5', pax: 'x' };
/** The most that 11 octal digits hold. */
const MAX_NUMBER = 8 ** 11 - 1;
/** A ustar header holds an ASCII name in two parts, cut at a slash. */
const SHORT_NAME = /^(?:([ -~]{1,155}?)\/)??([ -~]{1,100})$/;
const SHORT_LINK = /^[ -~]{0,100}$/;

/** A POSIX tar. tar-stream makes a stream for each entry, which for small files takes as long as compressing them. */
export async function* tarRecords(entries: Iterable<TarEntry> | AsyncIterable<TarEntry>): AsyncGenerator<Uint8Array> {
  for await (const entry of entries) {
    const { name, linkname = '', size } = entry;
    if (!SHORT_NAME.test(name) || !SHORT_LINK.test(linkname) || size > MAX_NUMBER) yield paxHeader(entry);
    yield ustarHeader(entry);
    let written = 0;
    for await (const chunk of entry.read()) {
      written += chunk.length;
      yield chunk;
    }
    if (written !== size) throw new Error(`${name} has ${written} bytes, and ${size} were expected.`);
    yield paddingAfter(size);
  }
  yield ZEROS;
}

function ustarHeader({ name, linkname = '', type, size, mode, mtime }: Header): Buffer {
  const [, prefix = '', rest = 'PaxHeader'] = SHORT_NAME.exec(name) ?? [];
  const record = Buffer.allocUnsafe(RECORD_BYTES).fill(0);
  record.write(rest);
  // The owner and the group are 0, and the checksum counts as spaces.
  const owner = octal(0, 7).repeat(2);
  const numbers = `${octal(mode & 0o7777, 7)}${owner}${octal(size, 11)}${octal(mtime.getTime() / 1000, 11)}        `;
  record.write(`${numbers}${TYPE_FLAGS[type] ?? '0'}${linkname}`, 100, 157);
  record.write('ustar\u000000', 257);
  record.write(prefix, 345);
  let checksum = 0;
  for (let at = 0; at < RECORD_BYTES; at++) checksum += record[at] ?? 0;
  record.write(octal(checksum, 6), 148);
  return record;
}

/** Goes before a header that cannot hold its entry's name, link or size. */
function paxHeader({ name, linkname, size, mtime }: Header): Buffer {
  const lines = Object.entries({ path: name, size, ...(linkname && { linkpath: linkname }) }).map(([key, value]) => {
    const line = ` ${key}=${value}\n`;
    // The length at the start of a line counts its own digits.
    const bytes = Buffer.byteLength(line);
    return `${bytes + String(bytes + String(bytes).length).length}${line}`;
  });
  const body = Buffer.from(lines.join(''));
  const header = ustarHeader({ name: 'PaxHeader', type: 'pax', size: body.length, mode: 0o644, mtime });
  return Buffer.concat([header, body, paddingAfter(body.length)]);
}

function octal(value: number, digits: number): string {
  const fitting = Math.min(Math.max(Math.floor(value) || 0, 0), MAX_NUMBER);
  return `${fitting.toString(8).padStart(digits, '0')}\0`;
}

function paddingAfter(size: number): Buffer {
  return ZEROS.subarray(0, (RECORD_BYTES - (size % RECORD_BYTES)) % RECORD_BYTES);
}
