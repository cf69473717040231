import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dataPath } from 'channel-kit';

export function loadList<Item>(name: string): Item[] {
  return existsSync(dataPath(name)) ? JSON.parse(readFileSync(dataPath(name), 'utf8')) : [];
}

/** A crash leaves the old list or the new one, never a part. */
export function saveList(name: string, items: unknown[]): void {
  writeFileSync(dataPath(`${name}.new`), JSON.stringify(items), { mode: 0o600, flush: true });
  renameSync(dataPath(`${name}.new`), dataPath(name));
}
