import { readFile } from 'node:fs/promises';
import { endianness } from 'node:os';
import { readProc } from '../process/table.js';

const LISTENING_ROW = /^ *\d+: ([\dA-F]+):([\dA-F]{4}) \S+ 0A /gm;

/** How many TCP sockets a network has. It is far cheaper to read than their tables. */
export function countSockets(tablesDir: string): number {
  const summary = readProc(`${tablesDir}/sockstat`) + readProc(`${tablesDir}/sockstat6`);
  return [...summary.matchAll(/^TCP6?: inuse (\d+)/gm)].reduce((sum, [, count]) => sum + Number(count), 0);
}

/** Each TCP port that is listened on in a network, with an address at which it answers. */
export async function findListeners(tablesDir: string): Promise<Map<number, string>> {
  const tables = await Promise.all(
    ['tcp6', 'tcp'].map((name) => readFile(`${tablesDir}/${name}`, 'utf8').catch(() => '')),
  );
  const rows = [...tables.join('').matchAll(LISTENING_ROW)];
  return new Map(rows.map(([, address = '', port = '']) => [Number.parseInt(port, 16), dialableAddress(address)]));
}

/** The kernel prints an address as 32-bit words in the machine's byte order. */
function dialableAddress(hex: string): string {
  const bytes = Buffer.from(hex, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  const isWildcard = bytes.every((byte) => byte === 0);
  if (bytes.length === 4) return isWildcard ? '127.0.0.1' : bytes.join('.');
  return isWildcard ? '::1' : bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
}
