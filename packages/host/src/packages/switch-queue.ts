/** Runs the changes to one plugin one after another. Two at once could each start its channel. */
export class SwitchQueue {
  readonly #last = new Map<string, Promise<unknown>>();

  async run<T>(pluginId: string, change: () => Promise<T>): Promise<T> {
    const key = pluginId.toLowerCase();
    const done = (this.#last.get(key) ?? Promise.resolve()).then(change, change);
    this.#last.set(key, done);
    try {
      return await done;
    } finally {
      if (this.#last.get(key) === done) this.#last.delete(key);
    }
  }
}
