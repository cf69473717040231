import { type ErrorInfo, parseJson, PlugyardError, stringifyJson, tryParseJson } from '@plugyard/core';
import type { OperationName, ParamsOf, ResultOf } from '../api/contract.js';
import { JOB_HEADER, routeOf } from '../api/names.js';

export interface HttpRequest<Body = string> {
  method?: 'POST';
  headers?: Record<string, string>;
  body?: Body | string;
  signal?: AbortSignal;
}

/** How requests reach the daemon: `node:http` in the CLI, `fetch` on the page. */
export interface HttpTransport<Body> {
  /** Adds the daemon's address and the token. */
  send(path: string, request: HttpRequest<Body>): Promise<{ status: number; body: AsyncIterable<Uint8Array> }>;
  /** The error for a connection that failed or broke off. */
  unavailable(cause: unknown): PlugyardError;
}

export interface CallOptions<Event> {
  /** Cancels the operation in the daemon too. */
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
}

type Line<Event, Result> = { event: Event } | { result: Result } | { error: ErrorInfo };

/** The daemon's HTTP API. It uses nothing of Node, so the page shares it. Every method rejects with a `PlugyardError`. */
export class ApiClient<Body = string> {
  readonly #transport: HttpTransport<Body>;

  constructor(transport: HttpTransport<Body>) {
    this.#transport = transport;
  }

  /** With `job`, a new key, the operation goes on when `signal` fires or the connection is lost. */
  call<Name extends OperationName, Event = never>(
    name: Name,
    params: ParamsOf<Name>,
    { job, ...options }: CallOptions<Event> & { job?: string } = {},
  ): Promise<ResultOf<Name>> {
    const headers = { 'content-type': 'application/json', ...(job && { [JOB_HEADER]: job }) };
    return this.#answer(routeOf(name), { method: 'POST', headers, body: stringifyJson(params) }, options);
  }

  /** The answer of an operation that was started as a job. It may have ended already. */
  followJob<Result, Event = never>(job: string, options: CallOptions<Event> = {}): Promise<Result> {
    return this.#answer(`/api/jobs/${job}`, {}, options);
  }

  /** The job's own answer tells whether it stopped in time. */
  async cancelJob(job: string): Promise<void> {
    await this.#answer(`/api/jobs/${job}/cancel`, { method: 'POST' }, {});
  }

  /** The body of a successful response. */
  async bytes(path: string, request: HttpRequest<Body> = {}): Promise<AsyncIterable<Uint8Array>> {
    const { status, body } = await this.#transport.send(path, request).catch((error) => this.#fail(error, request));
    if (status < 300) return body;
    throw this.errorIn(await this.#readText(body, request));
  }

  async text(path: string, request: HttpRequest<Body> = {}): Promise<string> {
    return this.#readText(await this.bytes(path, request), request);
  }

  async json<Result>(path: string, request: HttpRequest<Body>): Promise<Result> {
    return parseJson<Result>(await this.text(path, request));
  }

  /** A last line without a line feed is incomplete, and is dropped. */
  async *lines(path: string, request: HttpRequest<Body>): AsyncIterable<string> {
    let unfinished = '';
    for await (const text of this.#decode(await this.bytes(path, request), request)) {
      const lines = text.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      yield* lines;
    }
  }

  /** The error in the body of a failed response. A body without one came from a proxy. */
  errorIn(body: string): PlugyardError {
    const { error } = (tryParseJson(body) ?? {}) as { error?: ErrorInfo };
    return error?.code
      ? PlugyardError.from(error)
      : this.#transport.unavailable(new Error('the answer was not its own'));
  }

  async #answer<Result, Event>(
    path: string,
    request: HttpRequest<Body>,
    { signal, onEvent }: CallOptions<Event>,
  ): Promise<Result> {
    const headers = { ...request.headers, accept: 'application/x-ndjson' };
    let last: Exclude<Line<Event, Result>, { event: Event }> | undefined;
    for await (const text of this.lines(path, { ...request, headers, signal })) {
      const line = parseJson<Line<Event, Result>>(text);
      if ('event' in line) onEvent?.(line.event);
      else last = line;
    }
    if (!last) throw this.#transport.unavailable(new Error('its answer was cut short'));
    if ('error' in last) throw PlugyardError.from(last.error);
    return last.result;
  }

  async #readText(body: AsyncIterable<Uint8Array>, request: HttpRequest<Body>): Promise<string> {
    let all = '';
    for await (const text of this.#decode(body, request)) all += text;
    return all;
  }

  async *#decode(body: AsyncIterable<Uint8Array>, request: HttpRequest<Body>): AsyncIterable<string> {
    const decoder = new TextDecoder();
    try {
      for await (const chunk of body) yield decoder.decode(chunk, { stream: true });
    } catch (error) {
      this.#fail(error, request);
    }
  }

  #fail(error: unknown, { signal }: HttpRequest<Body>): never {
    if (error instanceof PlugyardError) throw error;
    throw signal?.aborted ? new PlugyardError('CANCELLED', 'It was cancelled.') : this.#transport.unavailable(error);
  }
}
