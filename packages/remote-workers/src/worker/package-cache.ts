import { existsSync, readdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasSystemCode, PlugyardError } from '@plugyard/core';
import { removeFolder } from '@plugyard/host/remote';
import { type LinkToPool, receiveTree } from '../wire/trees.js';
import type { Runner } from './runner.js';

/** Past either, the packages that were used longest ago go. Those in use stay. */
const CACHE_LIMITS = { packages: 32, bytes: 10e9 };

const DIGEST = /^[\da-f]{64}$/;

/** Packages by digest. Beside each folder is a file that holds its size, and whose time is that of its last use. */
export class PackageCache {
  readonly #runner: Runner;
  readonly #fetches = new Map<string, Promise<void>>();

  constructor(runner: Runner) {
    this.#runner = runner;
  }

  /** Fetches the package over `link` unless it is here. It then stays until the returned function is called. */
  async hold(digest: string, link: LinkToPool): Promise<() => void> {
    if (!DIGEST.test(digest)) throw new PlugyardError('CHECKSUM_MISMATCH', "The package's checksum is not a SHA-256.");
    const release = this.#runner.workspace.hold(digest);
    try {
      // Another call's fetch may fail for a reason of its own, such as a cancel.
      while (this.#fetches.has(digest)) await this.#fetches.get(digest)?.catch(() => {});
      if (existsSync(this.#dirOf(digest))) {
        utimesSync(this.#recordOf(digest), new Date(), new Date());
      } else {
        const fetch = this.#fetch(digest, link).finally(() => this.#fetches.delete(digest));
        this.#fetches.set(digest, fetch);
        await fetch;
      }
      return release;
    } catch (error) {
      release();
      throw error;
    }
  }

  async #fetch(digest: string, link: LinkToPool): Promise<void> {
    const staging = this.#runner.workspace.makeFolder('package');
    try {
      await link.send({ type: 'need-package' });
      const tree = await link.expect('tree');
      if ((await receiveTree(link, tree, staging)) !== digest) {
        throw new PlugyardError('CHECKSUM_MISMATCH', "Not run: the plugin's files are not those that were installed.", {
          hint: "They have changed on the daemon's disk. Install the plugin again.",
        });
      }
      writeFileSync(this.#recordOf(digest), String(tree.files.reduce((sum, { size }) => sum + size, 0)));
      renameSync(staging, this.#dirOf(digest));
    } catch (error) {
      // A second worker in this home was quicker.
      if (!hasSystemCode(error, 'ENOTEMPTY')) throw error;
    } finally {
      await removeFolder(staging);
    }
    await this.#trim();
  }

  async #trim(): Promise<void> {
    const { packagesDir, workspace } = this.#runner;
    const newestFirst = readdirSync(packagesDir)
      .filter((name) => DIGEST.test(name))
      .map((digest) => ({ digest, usedAt: statSync(this.#recordOf(digest)).mtimeMs }))
      .sort((a, b) => b.usedAt - a.usedAt);
    const bin = workspace.makeFolder('evicted');
    let bytes = 0;
    for (const [index, { digest }] of newestFirst.entries()) {
      bytes += Number(readFileSync(this.#recordOf(digest), 'utf8'));
      if ((index < CACHE_LIMITS.packages && bytes <= CACHE_LIMITS.bytes) || workspace.isHeld(digest)) continue;
      // Moved away whole, so that a kill cannot leave half a package under its digest.
      renameSync(this.#dirOf(digest), join(bin, digest));
      renameSync(this.#recordOf(digest), join(bin, `${digest}.size`));
    }
    await removeFolder(bin);
  }

  #dirOf(digest: string): string {
    return join(this.#runner.packagesDir, digest);
  }

  #recordOf(digest: string): string {
    return `${this.#dirOf(digest)}.size`;
  }
}
