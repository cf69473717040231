/**
 * A map for entries that come and go with each call. V8 links each outgrown table of a `Map` to the next, so once one
 * table is old, every later entry is promoted too, with all that it refers to. That took a sixth of a busy gateway's
 * time. Here a deleted entry leaves only an empty box behind.
 */
export class TransientMap<Key extends string | number, Value> {
  readonly #boxes = new Map<Key, { value: Value | undefined }>();

  get size(): number {
    return this.#boxes.size;
  }

  has(key: Key): boolean {
    return this.#boxes.has(key);
  }

  get(key: Key): Value | undefined {
    return this.#boxes.get(key)?.value;
  }

  set(key: Key, value: Value): void {
    this.#boxes.set(key, { value });
  }

  /** Deletes the entry, and gives its value. */
  take(key: Key): Value | undefined {
    const box = this.#boxes.get(key);
    if (!box) return undefined;
    const { value } = box;
    box.value = undefined;
    this.#boxes.delete(key);
    return value;
  }

  entries(): [Key, Value][] {
    return Array.from(this.#boxes, ([key, { value }]) => [key, value as Value]);
  }
}
