/** JSON values under ordered keys: the storage interface of the packages that do not depend on the host. */
export interface RecordStore {
  get<T>(key: string): T | undefined;
  /** The records whose key starts with `prefix`, in key order. */
  list<T>(prefix: string, options?: { limit?: number; reverse?: boolean }): [key: string, value: T][];
  /** Atomic, and durable when it returns. `undefined` deletes a record. */
  write(changes: Record<string, unknown>): void;
}

/** For tests, and for a program that needs no persistence. */
export function memoryRecords(): RecordStore {
  const records = new Map<string, string>();
  const get = <T>(key: string): T | undefined =>
    records.has(key) ? (JSON.parse(records.get(key) ?? '') as T) : undefined;
  return {
    get,
    list<T>(prefix: string, { limit = Infinity, reverse = false } = {}) {
      const keys = [...records.keys()].filter((key) => key.startsWith(prefix)).sort();
      return (reverse ? keys.reverse() : keys).slice(0, limit).map((key): [string, T] => [key, get(key) as T]);
    },
    write(changes) {
      for (const [key, value] of Object.entries(changes)) {
        if (value === undefined) records.delete(key);
        else records.set(key, JSON.stringify(value));
      }
    },
  };
}
