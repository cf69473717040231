import { exec } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PlugyardError, truncate, tryParseJson, valueAt } from '@plugyard/core';

const TIMEOUT_MS = 300_000;
const MAX_OUTPUT_SHOWN = 4000;

/** A folder's `npm run build`, and which of the folder's changes are its doing. */
export class Build {
  readonly #dir: string;
  readonly #env: NodeJS.ProcessEnv | undefined;
  /** What has changed since the running build began. */
  #changing: Set<string> | undefined;
  /** What changed during the last build, and so is taken for its output. */
  #outputs = new Set<string>();
  #endedAt = 0;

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
    return (statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) < this.#endedAt;
  }

  /** Calls `onMissed` if a file changed meanwhile that the last build did not write, which may be a save. */
  async run(signal: AbortSignal | undefined, onMissed: () => void): Promise<void> {
    const changing = new Set<string>();
    this.#changing = changing;
    try {
      await promisify(exec)('npm run --silent build', { cwd: this.#dir, env: this.#env, signal, timeout: TIMEOUT_MS });
    } catch (error) {
      const { stdout = '', stderr = '', message } = error as Error & { stdout?: string; stderr?: string };
      const output = truncate(`${stdout}${stderr}`.trim() || message, MAX_OUTPUT_SHOWN);
      throw new PlugyardError('START_FAILED', `npm run build failed:\n${output}`);
    } finally {
      const isMissed = [...changing].some((path) => !this.#outputs.has(path));
      if (isMissed) onMissed();
      this.#outputs = changing;
      this.#changing = undefined;
      this.#endedAt = Date.now();
    }
  }
}
