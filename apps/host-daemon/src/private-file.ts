import { renameSync, writeFileSync } from 'node:fs';

/** Writes atomically, with read access for the owner alone. */
export function writePrivateFile(file: string, content: string): void {
  writeFileSync(`${file}.new`, content, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}
