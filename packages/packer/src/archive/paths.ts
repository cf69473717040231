import { type ErrorInfo, PlugyardError, quote } from '@plugyard/core';

const MAX_PATH_BYTES = 1000;
const MAX_NAME_BYTES = 255;
const UNSAFE_ON_WINDOWS = /[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** An archive's name for an entry as a path inside the package, or the empty string for the top folder itself. */
export function toSafePath(name: string): string {
  const slashed = name.replaceAll('\\', '/');
  const parts = slashed.split('/').filter((part) => part !== '' && part !== '.');
  if (/^(\/|[a-z]:)/i.test(slashed) || parts.includes('..')) throw refuseEntry(name, 'leads outside the package');
  if (name.includes('\uFFFD')) {
    throw refuseEntry(name, 'has a name that is not valid UTF-8', REPACK);
  }
  if (/\p{Cc}/u.test(name)) throw refuseEntry(name, 'has a control character in its name');
  if (Buffer.byteLength(name) > MAX_PATH_BYTES || parts.some((part) => Buffer.byteLength(part) > MAX_NAME_BYTES)) {
    throw refuseEntry(name, 'has too long a name');
  }
  if (process.platform === 'win32' && parts.some((part) => UNSAFE_ON_WINDOWS.test(part))) {
    throw refuseEntry(name, 'has a name that Windows does not allow');
  }
  return parts.join('/');
}

/**
 * Returns a function that takes each file's path, and throws if it would be one file with an earlier path on a file
 * system that ignores letter case or Unicode form. `onFolder` is called once for each parent folder.
 */
export function createCollisionCheck(onFolder: () => void): (path: string) => void {
  /** A folder's spelling ends in a slash. */
  const spellings = new Map<string, string>();
  return (path) => {
    let spelling = path;
    do {
      const key = spelling.replace(/\/$/, '').toUpperCase().toLowerCase().normalize('NFC');
      const earlier = spellings.get(key);
      if (earlier === spelling && spelling !== path) return;
      if (earlier === path) throw refuseEntry(path, 'appears twice');
      if (earlier !== undefined) {
        throw refuseEntry(spelling, `and ${quote(earlier)} would be one name on some systems`, {
          hint: 'Rename one of them.',
        });
      }
      spellings.set(key, spelling);
      if (spelling !== path) onFolder();
      spelling = spelling.slice(0, spelling.lastIndexOf('/', spelling.length - 2) + 1);
    } while (spelling !== '');
  };
}

export const REPACK = { hint: "Pack the plugin's folder to get a valid archive.", remedy: { action: 'pack' } } as const;

export function refuseEntry(
  name: string,
  why: string,
  advice: Pick<ErrorInfo, 'hint' | 'remedy'> = { hint: 'Ask its author for a corrected package.' },
): PlugyardError {
  return new PlugyardError('ARCHIVE_INVALID', `In the package, ${quote(name)} ${why}.`, advice);
}
