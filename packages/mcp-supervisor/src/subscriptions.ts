import type { McpSubscription, SubscriptionFilter } from '@modelcontextprotocol/client';
import { messageOf, type RunObserver } from '@plugyard/core';
import type { McpClient } from './mcp-client.js';
import { Wait } from './wait.js';

const SUBSCRIBE_TIMEOUT_MS = 5000;
const AFTER_DROP_MS = 1000;
const AFTER_FAILURE_MS = 60_000;

/** Keeps a server reporting changes to the watched resources. In revision 2026-07-28, that takes in its lists too. */
export class Subscriptions {
  readonly #client: McpClient;
  readonly #observer: RunObserver;
  #wanted: readonly string[] = [];
  readonly #subscribed = new Set<string>();
  #stream: McpSubscription | undefined;
  #lastSync: Promise<void> = Promise.resolve();
  #retry: NodeJS.Timeout | undefined;

  constructor(client: McpClient, observer: RunObserver) {
    this.#client = client;
    this.#observer = observer;
  }

  /** Never rejects: a server that will not report changes is still of use. */
  watch(uris: readonly string[]): Promise<void> {
    this.#wanted = this.#client.offers('resources', 'subscribe') ? uris : [];
    this.#lastSync = this.#lastSync.then(() => (this.#client.isStateless ? this.#listen() : this.#subscribe()));
    return this.#lastSync;
  }

  async #subscribe(): Promise<void> {
    const wanted = this.#wanted;
    const wait = new Wait('The subscription', SUBSCRIBE_TIMEOUT_MS, undefined);
    const send = async (method: string, uri: string): Promise<unknown> =>
      this.#client.request(method, { uri }, wait).catch((error: unknown) => this.#warn(error));
    const dropped = [...this.#subscribed].filter((uri) => !wanted.includes(uri));
    const added = wanted.filter((uri) => !this.#subscribed.has(uri));
    for (const uri of dropped) this.#subscribed.delete(uri);
    for (const uri of added) this.#subscribed.add(uri);
    await Promise.all([
      ...dropped.map((uri) => send('resources/unsubscribe', uri)),
      ...added.map((uri) => send('resources/subscribe', uri)),
    ]);
  }

  /** The new stream opens before the old one closes, so that no change is missed. */
  async #listen(): Promise<void> {
    const client = this.#client;
    clearTimeout(this.#retry);
    if (client.link.endedBy) return;
    const filter: SubscriptionFilter = {
      ...(client.offers('tools', 'listChanged') && { toolsListChanged: true }),
      ...(client.offers('prompts', 'listChanged') && { promptsListChanged: true }),
      ...(client.offers('resources', 'listChanged') && { resourcesListChanged: true }),
      ...(this.#wanted.length > 0 && { resourceSubscriptions: [...this.#wanted] }),
    };
    const old = this.#stream;
    try {
      const isEmpty = Object.keys(filter).length === 0;
      this.#stream = isEmpty ? undefined : await client.sdk.listen(filter, { timeout: SUBSCRIBE_TIMEOUT_MS });
      void this.#stream?.closed.then((cause) => cause === 'remote' && this.#listenAgain(AFTER_DROP_MS));
      await old?.close();
    } catch (error) {
      this.#warn(error);
      this.#listenAgain(AFTER_FAILURE_MS);
    }
  }

  #listenAgain(delayMs: number): void {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => void this.watch(this.#wanted), delayMs).unref();
  }

  #warn(error: unknown): void {
    if (!this.#client.link.endedBy)
      this.#observer.log('warn', `The server will not report changes: ${messageOf(error)}`);
  }
}
