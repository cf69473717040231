import { readlinkSync } from 'node:fs';
import { PlugyardError } from '@plugyard/core';
import { FOLDER_LIMITS, listFolder, TreeWriter } from '@plugyard/packer';
import type { Link } from './link.js';
import type { PoolJobMessage, Tree, WorkerJobMessage } from './messages.js';

export type LinkToWorker = Link<WorkerJobMessage, PoolJobMessage>;
export type LinkToPool = Link<PoolJobMessage, WorkerJobMessage>;

/** Sends all that is in `dir`. Its size was checked when it was installed, or added as an asset. */
export async function sendTree(link: LinkToWorker, dir: string): Promise<void> {
  const limits = { ...FOLDER_LIMITS, bytes: Infinity };
  const { folders, files, links } = await listFolder(dir, { leaveOut: () => undefined, limits, signal: link.closed });
  await link.send({
    type: 'tree',
    folders,
    files: files.map(({ path, size, isExecutable }) => ({ path, size, isExecutable })),
    links: links.map(({ path, absolutePath }) => ({ path, target: readlinkSync(absolutePath) })),
  });
  for (const file of files) await link.sendFile(file.read());
}

/** Writes the tree into `dir`, and resolves with its digest, made as an install makes it. */
export async function receiveTree(link: LinkToPool, { folders, files, links }: Tree, dir: string): Promise<string> {
  const linked = new Set(links.map(({ path }) => path));
  for (const path of [...folders, ...files.map((file) => file.path), ...linked]) checkInside(path, linked);
  const writer = new TreeWriter(dir);
  for (const folder of folders) writer.addFolder(folder);
  for (const file of files) await writer.addFile({ ...file, read: () => link.receiveFile() });
  for (const { path, target } of links) writer.addLink(path, target);
  return writer.digest();
}

/** Files are written before the digest is known, so none may land outside the folder, by its name or through a link. */
function checkInside(path: string, links: Set<string>): void {
  const parts = path.split('/');
  const leadsOut = (part: string, index: number): boolean =>
    ['', '.', '..'].includes(part) || links.has(parts.slice(0, index).join('/'));
  if (parts.some(leadsOut)) throw new PlugyardError('ARCHIVE_INVALID', `${path} leads outside its folder.`);
}
