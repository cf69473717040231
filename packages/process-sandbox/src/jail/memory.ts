import { statfsSync } from 'node:fs';
import { tryOr } from '@plugyard/core';
import { numberedEntries, readProc } from '../process/table.js';
import type { JailedProcess } from './launch.js';

const BYTES_PER_MB = 1024 * 1024;
/** Quick to read, but pages that a fork shares count once for each process. */
const ROUGH = { file: 'status', fields: /^(?:RssAnon|RssShmem|VmSwap):\s*(\d+) kB/gm };
const EXACT = { file: 'smaps_rollup', fields: /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+) kB/gm };

/**
 * Ends the largest of a plugin's jails if together they use more than the limit. Memory is measured, since a cgroup
 * needs privileges, and an rlimit counts the address space that V8, Go and the JVM reserve and never touch.
 */
export function enforceMemoryLimit(jails: readonly JailedProcess[], limitMb: number): void {
  const fits = (sizes: number[]): boolean => sizes.reduce((sum, size) => sum + size, 0) <= limitMb * BYTES_PER_MB;
  if (fits(jails.map((jail) => bytesUsed(jail, [ROUGH])))) return;
  const sizes = jails.map((jail) => bytesUsed(jail, [EXACT, ROUGH]));
  if (!fits(sizes)) jails[sizes.indexOf(Math.max(...sizes))]?.abort(`went over its ${limitMb} MB of memory`);
}

/** Each process is measured by the first of the `sources` that can be read for it. */
function bytesUsed({ root, view }: JailedProcess, sources: (typeof ROUGH)[]): number {
  let bytes = 0;
  for (const pid of numberedEntries(`${root}/proc`)) {
    const readings = sources.map(({ file, fields }) => [...readProc(`${root}/proc/${pid}/${file}`).matchAll(fields)]);
    for (const [, kilobytes] of readings.find((reading) => reading.length > 0) ?? []) bytes += Number(kilobytes) * 1024;
  }
  for (const { kind, path } of view.mounts) if (kind === 'scratch') bytes += bytesStored(root + path);
  return bytes;
}

function bytesStored(folder: string): number {
  const disk = tryOr(undefined, () => statfsSync(folder));
  // An empty file costs the kernel about a kilobyte too.
  return disk ? (disk.blocks - disk.bfree) * disk.bsize + (disk.files - disk.ffree) * 1024 : 0;
}
