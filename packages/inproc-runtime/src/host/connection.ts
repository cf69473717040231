import { type EndReason, type Json, type JsonObject, type Launch, PlugyardError, requireReading } from '@plugyard/core';
import { isTimeout, Peer, type RequestOptions } from '../wire/peer.js';
import { type GuestMethods, MAX_REPLY_LENGTH } from '../wire/protocol.js';
import { toThrown } from '../wire/thrown.js';
import { type Container, overMemory } from './container.js';
import { FetchBridge } from './fetch-bridge.js';
import { readNumber, readObject, readText } from './fields.js';
import type { Inbox } from './inbox.js';
import { askOwner, lookAt } from './services.js';
import { Watchdog } from './watchdog.js';

/** For `deactivate` and all clean-ups together. The guest times each of them. */
const STOP_MS = 30_000;
/** A command may reply after it has returned, so the latest ones are remembered. */
const MAX_REMEMBERED_COMMANDS = 256;

type State = { status: 'running' } | { status: 'stopping' | 'crashed'; error: PlugyardError };

/** The host's end of one guest: it carries requests both ways, and decides when to end the guest. */
export class Connection {
  readonly ended: Promise<EndReason>;
  readonly #launch: Launch;
  readonly #container: Container;
  readonly #inbox: Inbox;
  readonly #peer: Peer<GuestMethods>;
  readonly #fetchBridge: FetchBridge;
  readonly #watchdog: Watchdog;
  readonly #replies = new Map<number, (text: string) => void>();
  #state: State = { status: 'running' };
  #openRequests = 0;
  #lastRunId = 0;

  constructor(launch: Launch, container: Container, inbox: Inbox) {
    this.#launch = launch;
    this.#container = container;
    this.#inbox = inbox;
    this.#peer = new Peer({
      send: (text) => container.send(text),
      onRequest: (method, params, { signal }) => this.#onRequest(method, readObject(params, 'params'), signal),
      onNotification: (method, params) => this.#onNotification(method, readObject(params, 'params')),
      describe: toThrown,
    });
    this.#fetchBridge = new FetchBridge(launch.fetch, (bodyId, signal) =>
      this.#peer.request('pull', { bodyId }, { signal }),
    );
    this.#watchdog = new Watchdog({
      ping: () => this.#peer.notify('ping', null),
      isServingCall: () => this.#openRequests > 0,
      onStuck: (seconds) => this.#end(`did not respond for ${seconds} s, as in a busy loop, and was ended`),
    });
    container.listen((text) => this.#receive(text));
    this.ended = container.exited.then((description) => {
      this.#end(description);
      const state = this.#state;
      return state.status === 'crashed' ? { kind: 'crashed', error: state.error.toJSON() } : { kind: 'stopped' };
    });
  }

  /** Rejects as `Peer.request` does, or with a `PlugyardError` when the plugin has stopped or crashed. */
  async request<Method extends keyof GuestMethods>(
    method: Method,
    params: GuestMethods[Method],
    options: RequestOptions,
  ): Promise<Json | undefined> {
    if (this.#state.status !== 'running') throw this.#state.error;
    options.signal?.throwIfAborted();
    requireReading(this.#container.unreadBytes());
    this.#openRequests++;
    try {
      return await this.#peer.request(method, params, options);
    } catch (error) {
      if (isTimeout(error) || options.signal?.aborted) this.#watchdog.probe();
      throw error;
    } finally {
      this.#openRequests--;
    }
  }

  /** Returns the id under which a command's replies reach `reply`. */
  expectReplies(reply: (text: string) => void): number {
    this.#replies.set(++this.#lastRunId, reply);
    this.#replies.delete(this.#lastRunId - MAX_REMEMBERED_COMMANDS);
    return this.#lastRunId;
  }

  /** Lets the plugin clean up, and then ends it. */
  async stop(): Promise<void> {
    if (this.#beginStop()) {
      this.#watchdog.probe();
      const cleanedUp = this.#peer.request('stop', null, { timeoutMs: STOP_MS });
      // After the request, so that the plugin sees its signal before it sees its fetches fail.
      this.#abortServices();
      await cleanedUp.catch((error: unknown) => {
        const cause = isTimeout(error) ? `It took over ${STOP_MS / 1000} s.` : toThrown(error).message;
        this.#inbox.lint('cleanup-failed', `The plugin did not finish its clean-up. ${cause}`);
      });
      this.#container.kill();
    }
    await this.ended;
  }

  /** Ends a plugin that was never activated, and so has nothing to clean up. */
  async kill(): Promise<void> {
    this.#beginStop();
    this.#container.kill();
    await this.ended;
  }

  #beginStop(): boolean {
    if (this.#state.status !== 'running') return false;
    this.#state = { status: 'stopping', error: new PlugyardError('PLUGIN_STOPPED', 'The plugin was stopped.') };
    this.#peer.rejectPending(this.#state.error);
    return true;
  }

  /** The first cause wins, and during a stop none is a crash. */
  #end(description: string): void {
    const error = new PlugyardError('PLUGIN_CRASHED', `The plugin ${description}.`);
    if (this.#state.status === 'running') this.#state = { status: 'crashed', error };
    this.#watchdog.close();
    this.#peer.rejectPending(error);
    this.#abortServices();
    this.#container.kill();
  }

  #abortServices(): void {
    this.#peer.abortServing(new DOMException('The plugin is stopping.', 'AbortError'));
    this.#fetchBridge.downloads.dropAll();
  }

  #receive(text: string | undefined): void {
    try {
      this.#peer.receive(text ?? '');
    } catch {
      this.#inbox.reportBrokenMessage();
    }
  }

  #onRequest(method: string, params: JsonObject, signal: AbortSignal): unknown {
    if (method === 'reply') {
      const text = readText(params.text, 'text', MAX_REPLY_LENGTH);
      return this.#replies.get(readNumber(params.runId, 'runId'))?.(text);
    }
    if (this.#state.status !== 'running') throw this.#state.error;
    if (method === 'fetch') return this.#fetchBridge.fetch(params, signal);
    if (method === 'pull') return this.#fetchBridge.downloads.pull(readNumber(params.bodyId, 'bodyId'));
    if (method === 'askOwner') return askOwner(this.#launch, params, signal);
    if (method === 'lookAt') return lookAt(this.#launch, params, signal);
    throw new TypeError('The host has no such method.');
  }

  #onNotification(method: string, params: JsonObject): void {
    if (method === 'drop') return this.#fetchBridge.downloads.drop(readNumber(params.bodyId, 'bodyId'));
    if (method !== 'pong') return this.#inbox.take(method, params);
    this.#watchdog.onPong();
    const { memoryLimitMb } = this.#launch.sandbox;
    if (readNumber(params.usedBytes, 'usedBytes') > memoryLimitMb * 2 ** 20) this.#end(overMemory(memoryLimitMb));
  }
}
