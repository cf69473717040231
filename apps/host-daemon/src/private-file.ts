import { renameSync, writeFileSync } from 'node:fs';

/** Only the owner can read it, and nobody ever sees half of it. */
export function writePrivateFile(file: string, content: string): void {
  writeFileSync(`${file}.new`, content, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}
