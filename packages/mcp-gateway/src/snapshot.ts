import { createHash } from 'node:crypto';

export type ListName = 'tools' | 'prompts' | 'resources';

/** What a client was last shown of something that changes. Reads run one at a time, so an older never replaces a newer. */
export class Snapshot<Value> {
  readonly #load: () => Promise<Value>;
  readonly #listsIn: (value: Value) => Partial<Record<ListName, unknown>>;
  readonly #onChange: (list: ListName) => void;
  readonly #fingerprints = new Map<string, string>();
  #lastRead: Promise<unknown> = Promise.resolve();
  /** A read has at least begun. */
  wasRead = false;
  /** Undefined until the first read has ended. */
  current: Value | undefined;

  constructor(
    load: () => Promise<Value>,
    listsIn: (value: Value) => Partial<Record<ListName, unknown>>,
    onChange: (list: ListName) => void,
  ) {
    this.#load = load;
    this.#listsIn = listsIn;
    this.#onChange = onChange;
  }

  /** Reads it again, and reports each list that has changed. */
  read(): Promise<Value> {
    this.wasRead = true;
    const read = this.#lastRead.then(async () => this.#take(await this.#load()));
    this.#lastRead = read.catch(() => {});
    return read;
  }

  /** Once the reads that have begun have ended. */
  async latest(): Promise<Value> {
    await this.#lastRead;
    return this.current ?? this.read();
  }

  #take(value: Value): Value {
    this.current = value;
    for (const [list, entries] of Object.entries(this.#listsIn(value))) {
      const [before, now] = [
        this.#fingerprints.get(list),
        createHash('sha256').update(JSON.stringify(entries)).digest('hex'),
      ];
      this.#fingerprints.set(list, now);
      if (before !== undefined && before !== now) this.#onChange(list as ListName);
    }
    return value;
  }
}
