import { EventEmitter, once } from 'node:events';
import type {
  RealtimeClientEvent,
  RealtimeError,
  RealtimeResponse,
  RealtimeResponseCreateParams,
  RealtimeServerEvent,
  RealtimeSessionCreateRequest,
} from 'openai/resources/realtime/realtime';
import { WebSocket } from 'ws';
import { KEY_REFUSED, PROVIDER_TIMEOUT_MS, UNREACHABLE } from '../engine.js';
import type { Provider } from '../provider.js';

/** About a minute of the microphone's sound. */
const MAX_UNSENT_BYTES = 4 * 2 ** 20;
const MAX_QUOTE_LENGTH = 200;
/** Begins the id of an event that the call cannot do without. The API sends the id back with an error. */
const REQUIRED = 'required_';

type Events = { [Event in RealtimeServerEvent as Exclude<Event['type'], 'error'>]: [Event] };

/** OpenAI ends every session after an hour. */
export class SessionExpired extends Error {}

/** One connection to the Realtime API. It emits each server event under its `type`. */
export class Session extends EventEmitter<Events> {
  readonly #provider: Provider;
  readonly #socket: WebSocket;
  readonly #ending = new AbortController();
  /** Resolves when the session is configured, or has ended. */
  readonly #settled: Promise<unknown>;
  #isReady = false;
  #silence: NodeJS.Timeout | undefined;

  constructor(provider: Provider, config: RealtimeSessionCreateRequest) {
    super();
    this.#provider = provider;
    const url = new URL(`${provider.baseUrl}/realtime`);
    url.searchParams.set('model', provider.speechModel);
    this.#socket = new WebSocket(url, {
      headers: { authorization: `Bearer ${provider.apiKey}` },
      perMessageDeflate: false,
    })
      .on('message', (data: Buffer) => this.#receive(data))
      .on('unexpected-response', (_, { statusCode }) =>
        this.end(new Error(statusCode === 401 ? KEY_REFUSED : `The provider answered ${statusCode} for realtime.`)),
      )
      .on('error', (cause) => this.end(new Error(UNREACHABLE, { cause })))
      .on('close', () => this.end(new Error('The connection to the provider was lost.')));
    this.once('session.created', () => this.#send({ type: 'session.update', session: config }));
    this.once('session.updated', () => (this.#isReady = true));
    this.#settled = this.#expect('session.updated');
  }

  /** Aborts when the session is over, with the cause as its reason. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  get isReady(): boolean {
    return this.#isReady && !this.ended.aborted;
  }

  /** Dropped unless the session is ready. If the API refuses it, that is only logged. */
  send(event: RealtimeClientEvent): void {
    if (this.isReady) this.#send(event);
  }

  /** Has the model generate a response, one at a time. `undefined` if it never started, or the session ended first. */
  async respond(response: RealtimeResponseCreateParams, cancel: AbortSignal): Promise<RealtimeResponse | undefined> {
    await this.#settled;
    if (!this.isReady || cancel.aborted) return undefined;
    const onCancel = (): void => this.send({ type: 'response.cancel' });
    cancel.addEventListener('abort', onCancel);
    this.#send({ type: 'response.create', event_id: REQUIRED + crypto.randomUUID(), response });
    const done = await this.#expect('response.done');
    cancel.removeEventListener('abort', onCancel);
    if (done?.response.status !== 'failed') return done?.response;
    this.end(this.#explain(done.response.status_details?.error ?? {}));
    return undefined;
  }

  end(cause?: Error): void {
    this.#ending.abort(cause);
    this.#socket.terminate();
  }

  /** The next event of this type. The session ends if the provider falls silent before it. */
  async #expect<Type extends keyof Events>(type: Type): Promise<Events[Type][0] | undefined> {
    this.#silence = setTimeout(() => this.end(new Error('The provider did not answer in time.')), PROVIDER_TIMEOUT_MS);
    const [event] = await once(this, type, { signal: this.ended }).catch(() => []);
    clearTimeout(this.#silence);
    this.#silence = undefined;
    return event;
  }

  #send(event: RealtimeClientEvent): void {
    if (this.#socket.bufferedAmount > MAX_UNSENT_BYTES) this.end(new Error(UNREACHABLE));
    else this.#socket.send(JSON.stringify(event));
  }

  #receive(data: Buffer): void {
    if (this.ended.aborted) return;
    try {
      const event = JSON.parse(data.toString()) as RealtimeServerEvent;
      if (event.type.startsWith('response.')) this.#silence?.refresh();
      if (event.type === 'error') this.#onError(event.error);
      else (this as EventEmitter).emit(event.type, event);
    } catch (cause) {
      this.end(new Error('The provider sent an event that could not be read.', { cause }));
    }
  }

  #onError(error: RealtimeError): void {
    if (error.code === 'session_expired' && this.#isReady) this.end(new SessionExpired());
    else if (!this.#isReady || error.event_id?.startsWith(REQUIRED)) this.end(this.#explain(error));
    // A response may well be finished by the time that its cancellation arrives.
    else if (error.code !== 'response_cancel_not_active') console.error(this.#explain(error).message);
  }

  #explain({ code, message }: Partial<RealtimeError>): Error {
    // This message quotes a part of the key.
    if (code === 'invalid_api_key') return new Error(KEY_REFUSED);
    const quote = (message ?? code ?? 'no reason').replaceAll(this.#provider.apiKey, '[key]');
    return new Error(`The provider reported an error: ${quote.slice(0, MAX_QUOTE_LENGTH)}`);
  }
}
