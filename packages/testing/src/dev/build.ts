import { exec } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { PlugyardError, truncate, tryParseJson, valueAt } from '@plugyard/core';

const TIMEOUT_MS = 300_000;
const MAX_OUTPUT_SHOWN = 4000;
/** A file's times come from a coarse clock, which can be this far behind `Date.now()`. */
const FILE_CLOCK_LAG_MS = 20;
/** How many builds may follow by themselves, since one that rewrites a source or names its files anew would never rest. */
const MAX_REPEATS = { forSource: 10, forNewFile: 1 };

/** A folder's `npm run build`, and which of the folder's changes are its doing. */
export class Build {
  readonly #dir: string;
  readonly #env: NodeJS.ProcessEnv | undefined;
  /** What has changed since the running build began. */
  #changing: Set<string> | undefined;
  /** What changed during the last build, and so is taken for its output. */
  #outputs = new Set<string>();
  /** What the author has been seen to save between builds. */
  readonly #sources = new Set<string>();
  #endedAt = 0;
  #repeats = 0;

  constructor(dir: string, env: NodeJS.ProcessEnv | undefined) {
    this.#dir = dir;
    this.#env = env;
  }

  /** There is a build script, and the author has installed what it needs. */
  get isReady(): boolean {
    return this.hasScript && existsSync(join(this.#dir, 'node_modules'));
  }

  get hasScript(): boolean {
    const file = join(this.#dir, 'package.json');
    const manifest = existsSync(file) ? tryParseJson(new TextDecoder().decode(readFileSync(file))) : undefined;
    return typeof valueAt(manifest, ['scripts', 'build']) === 'string';
  }

  /** Takes note of a changed path. True if it needs no load: a build is running, or has already seen it. */
  covers(path: string): boolean {
    if (this.#changing) return Boolean(this.#changing.add(path));
    const changedAt = statSync(path, { throwIfNoEntry: false })?.ctimeMs;
    if (changedAt === undefined) return false;
    if (changedAt < this.#endedAt) return true;
    if (!this.#outputs.has(path)) this.#sources.add(path);
    return false;
  }

  /** Calls `onMissed` if a change meanwhile may have been a save: that of a source, or of what the last build left alone. */
  async run(signal: AbortSignal | undefined, onMissed?: () => void): Promise<void> {
    const changing = new Set<string>();
    this.#changing = changing;
    try {
      await promisify(exec)('npm run --silent build', { cwd: this.#dir, env: this.#env, signal, timeout: TIMEOUT_MS });
    } catch (error) {
      const { stdout = '', stderr = '', message } = error as Error & { stdout?: string; stderr?: string };
      const output = truncate(`${stdout}${stderr}`.trim() || message, MAX_OUTPUT_SHOWN);
      throw new PlugyardError('START_FAILED', `npm run build failed:\n${output}`);
    } finally {
      this.#endedAt = Date.now();
      await sleep(FILE_CLOCK_LAG_MS);
      this.#changing = undefined;
      const isMissed = onMissed && [...changing].some((path) => this.#repeats < this.#repeatsFor(path));
      this.#outputs = changing;
      this.#repeats = isMissed ? this.#repeats + 1 : 0;
      if (isMissed) onMissed();
    }
  }

  #repeatsFor(changed: string): number {
    if (this.#sources.has(changed)) return MAX_REPEATS.forSource;
    return this.#outputs.has(changed) ? 0 : MAX_REPEATS.forNewFile;
  }
}
