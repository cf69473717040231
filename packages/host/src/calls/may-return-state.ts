import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';

const MAX_BYTES_SEARCHED = 16_000_000;
const STATE = /(?<![a-z])state(?![a-z])/;
/** Code that Python can run without unpacking it. */
const ARCHIVE = /\.(?:pyz|zip|whl|egg)$/i;

/**
 * Whether the script in `packageDir` can hand over `state`. No manifest says so, but code that never has the word
 * does not. In doubt the answer is yes, which costs other calls a wait, where a wrong no could cost a token.
 */
export async function mayReturnState(packageDir: string): Promise<boolean> {
  try {
    let bytes = 0;
    for (const entry of await readdir(packageDir, { recursive: true, withFileTypes: true })) {
      if (entry.isDirectory() || /\.md$/i.test(entry.name)) continue;
      const file = join(entry.parentPath, entry.name);
      bytes += (await stat(file)).size;
      if (bytes > MAX_BYTES_SEARCHED || ARCHIVE.test(file) || STATE.test(await readFile(file, 'latin1'))) return true;
    }
    return false;
  } catch {
    return true;
  }
}
