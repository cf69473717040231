import type { ConversationOptions } from './types.js';

/** `approval` and `secret` stay set when such a prompt closes without its answer, which may then still come. */
export type Flag = 'plan' | 'approval' | 'secret';

/** The flags that a conversation keeps across a restart. */
export class Memory {
  readonly #key: string;
  readonly #records: ConversationOptions['records'];
  readonly #flags: Set<Flag>;

  constructor({ id, records }: ConversationOptions) {
    this.#key = `chat/${id}`;
    this.#records = records;
    this.#flags = new Set(records?.get<Flag[]>(this.#key));
  }

  has(flag: Flag): boolean {
    return this.#flags.has(flag);
  }

  set(flag: Flag, isOn: boolean): void {
    if (this.has(flag) === isOn) return;
    if (isOn) this.#flags.add(flag);
    else this.#flags.delete(flag);
    this.#records?.write({ [this.#key]: this.#flags.size > 0 ? [...this.#flags] : undefined });
  }

  /** Clears the flag, and returns whether it was set. */
  take(flag: Flag): boolean {
    const wasOn = this.has(flag);
    this.set(flag, false);
    return wasOn;
  }
}
