/**
 * Cuts `text` to at most `maxLength` UTF-16 units, ellipsis included, and never inside a surrogate pair.
 * Whatever cuts a plugin's text must leave such an ellipsis: it is where masking looks for a piece of a secret.
 */
export function truncate(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Such as `512 B`, `1.5 kB` or `400 MB`. */
export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${units[power]}`;
}

/** For a command that the owner may paste: quotes `text` for a POSIX shell, unless it needs none. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
