import { hasWords, OFFICIAL_REGISTRY, PlugyardError } from '@plugyard/core';
import { fetchRegistryPage, type RegistryEntry, type RemoteOptions } from '@plugyard/packer';

/** A search of several words is narrowed here, so it may read pages that hold no match. */
const MAX_PAGES_PER_READ = 20;

/** One search of one MCP Registry, which is read only as far as someone pages. */
export class RegistrySearch {
  readonly found: RegistryEntry[] = [];
  readonly #root: () => Promise<string>;
  readonly #text: string;
  readonly #options: RemoteOptions;
  #cursor: string | undefined;
  #isComplete = false;
  #reading: Promise<void> = Promise.resolve();

  constructor(root: () => Promise<string>, text: string, options: RemoteOptions) {
    this.#root = root;
    this.#text = text;
    this.#options = options;
  }

  /** Resolves when `found` has `count` entries, or all. After a failure, it keeps failing. */
  readUpTo(count: number): Promise<void> {
    this.#reading = this.#reading.then(() => this.#read(count));
    return this.#reading;
  }

  async #read(count: number): Promise<void> {
    // A registry searches only names, and for one piece of text.
    const [search] = this.#text
      .toLowerCase()
      .split(/\s+/)
      .toSorted((a, b) => b.length - a.length);
    for (let pages = 0; pages < MAX_PAGES_PER_READ && !this.#isComplete && this.found.length < count; pages++) {
      const { entries, nextCursor } = await fetchRegistryPage(
        await this.#root(),
        { search, cursor: this.#cursor },
        this.#options,
      );
      this.found.push(...entries.filter(({ id, name, description }) => hasWords(this.#text, id, name, description)));
      this.#isComplete = nextCursor === undefined || nextCursor === this.#cursor;
      this.#cursor = nextCursor;
    }
  }
}

export function noRegistry(name: string): PlugyardError {
  return new PlugyardError('NOT_FOUND', `${name} is no folder or file here, and no MCP Registry has been added.`, {
    hint: 'If it is the name of a server in a registry, add that registry as a source.',
    remedy: { action: 'add-source', source: OFFICIAL_REGISTRY.name },
  });
}
