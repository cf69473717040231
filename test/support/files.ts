import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Path to content. An object is written as JSON. */
export type Files = Record<string, string | Uint8Array | object>;

/** A folder that is removed when the current test ends. */
export function tempDir(files: Files = {}) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'plugyard-test-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(dir, files);
  return dir;
}

export function writeFiles(dir: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(dir, path), isRaw ? content : JSON.stringify(content, null, 2));
  }
}
