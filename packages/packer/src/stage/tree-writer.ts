import { createHash } from 'node:crypto';
import { chmodSync, closeSync, mkdirSync, openSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createYielder, type PackageFile } from '../files.js';
import { type DigestEntry, digestOf } from '../folder/digest-folder.js';
import { renameWithRetry } from '../rename.js';

export interface TreeOptions {
  signal?: AbortSignal | undefined;
  /** Without it the digest leaves the files' contents out. That suits only a tree that is never checked or compared. */
  hashFiles?: boolean;
}

/** Writes a package's files under a new folder, and hashes them on the way so that none is read twice. */
export class TreeWriter {
  #dir: string;
  #written: DigestEntry[] = [];
  readonly #hashesFiles: boolean;
  readonly #folders = new Set<string>();
  readonly #yieldIfDue: ReturnType<typeof createYielder>;

  constructor(dir: string, { signal, hashFiles = true }: TreeOptions = {}) {
    this.#dir = dir;
    this.#hashesFiles = hashFiles;
    this.#yieldIfDue = createYielder(signal);
  }

  get paths(): string[] {
    return this.#written.map(({ path }) => path);
  }

  addFolder(path: string): void {
    if (this.#folders.has(path)) return;
    mkdirSync(join(this.#dir, path), { recursive: true });
    this.#folders.add(path);
  }

  async addFile(file: PackageFile): Promise<void> {
    for await (const _ of this.tee(file));
  }

  /** Gives the file's bytes, and adds them to the tree as they are read. */
  async *tee({ path, isExecutable, read }: PackageFile): AsyncGenerator<Uint8Array> {
    this.addFolder(dirname(path));
    const hash = this.#hashesFiles ? createHash('sha256') : undefined;
    const fd = openSync(`${this.#dir}/${path}`, 'wx', isExecutable ? 0o755 : 0o644);
    try {
      for await (const chunk of read()) {
        hash?.update(chunk);
        writeFileSync(fd, chunk);
        yield chunk;
        await this.#yieldIfDue();
      }
    } finally {
      closeSync(fd);
    }
    this.#written.push({ path, kind: isExecutable ? 'executable' : 'file', content: hash?.digest('hex') ?? '' });
    await this.#yieldIfDue();
  }

  addLink(path: string, target: string): void {
    symlinkSync(target, join(this.#dir, path));
    this.#written.push({ path, kind: 'link', content: target });
  }

  /** Moves `folder`, which is `.` for the whole tree, to `to`. What lies outside it is no longer part of the tree. */
  async move(folder: string, to: string): Promise<void> {
    await renameWithRetry(join(this.#dir, folder), to);
    const prefix = folder === '.' ? '' : `${folder}/`;
    this.#dir = to;
    this.#written = this.#written
      .filter(({ path }) => path.startsWith(prefix))
      .map((item) => ({ ...item, path: item.path.slice(prefix.length) }));
  }

  /** Skips a path that is absent, as another platform's binary may be. */
  makeExecutable(paths: readonly string[]): void {
    for (const item of this.#written) {
      if (item.kind === 'link' || !paths.includes(item.path)) continue;
      chmodSync(join(this.#dir, item.path), 0o755);
      item.kind = 'executable';
    }
  }

  digest(): string {
    return digestOf(this.#written);
  }
}
