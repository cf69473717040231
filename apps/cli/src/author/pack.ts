import { basename } from 'node:path';
import { formatBytes } from '@plugyard/core';
import { copyPacked, type Packed } from '@plugyard/packer';
import type { Validation } from '@plugyard/testing';
import type { Session } from '../session.js';
import { bold, dim, lines, section, table } from '../terminal/layout.js';
import { type CheckFlags, checkView, validateWith, verdictView } from './validate.js';

export async function packCommand(session: Session, dir: string, flags: CheckFlags): Promise<void> {
  let packed: Packed | undefined;
  const validation = await validateWith(session, dir, flags, async (valid) => {
    packed = await copyPacked(valid, flags.out ?? dir);
  });
  if (!packed) {
    process.exitCode = 1;
    return session.report(validation, (shown) => lines(findingsView(shown), 'Nothing was packed.'));
  }
  session.report({ ...validation, ...packed }, (shown) => lines(findingsView(shown), packedView(shown)));
}

function findingsView(validation: Validation): string {
  return lines(validation.checks.filter(({ status }) => status !== 'passed').map(checkView), verdictView(validation));
}

function packedView({ file, size, sha256, leftOut, entry, listedIn, releaseAsset }: Packed): string {
  return lines(
    `\n${bold(file)} ${dim(`(${formatBytes(size)})`)}`,
    `SHA-256 ${sha256}`,
    section('Left out', table(leftOut.map(({ path, reason }) => [path, dim(reason)]))),
    section(`Entry for a ${listedIn}`, JSON.stringify(entry, null, 2)),
    section(
      'To publish',
      `Attach it to a GitHub release${releaseAsset ? ` as ${releaseAsset}` : ''}. Owners then run: plugyard plugins install github:OWNER/REPO`,
      `Or add the entry to the "plugins" of a ${listedIn}, and serve ${basename(file)} beside it, or make the entry's link its full address.`,
    ),
  );
}
