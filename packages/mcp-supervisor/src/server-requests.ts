import { type JSONRPCRequest, type Notification, ProtocolError } from '@modelcontextprotocol/client';
import {
  abortWith,
  type CallContext,
  isLevelWanted,
  type JsonObject,
  type Launch,
  messageOf,
  type ServerQuestion,
  stringifyJson,
} from '@plugyard/core';
import { INVALID_REQUEST, METHOD_NOT_FOUND } from './errors.js';
import { ask, isQuestion } from './questions.js';
import { listRoots, type SessionRoots } from './roots.js';
import { isOneClient, type Turns } from './turns.js';

const MAX_OPEN_PAGES = 100;

/** Takes what a server sends of its own accord to whoever it is for. */
export class ServerRequests {
  readonly #launch: Launch;
  readonly #turns: Turns;
  readonly #roots: SessionRoots;
  /** Who was sent to a page, by the id of that elicitation. */
  readonly #visitors = new Map<unknown, CallContext>();

  constructor(launch: Launch, turns: Turns, roots: SessionRoots) {
    this.#launch = launch;
    this.#turns = turns;
    this.#roots = roots;
  }

  async answer({ method, params = {} }: JSONRPCRequest, signal: AbortSignal): Promise<JsonObject> {
    if (!isQuestion(method)) throw new ProtocolError(METHOD_NOT_FOUND, 'Method not found');
    const question = { method, params: params as JsonObject };
    if (method === 'roots/list') return this.#roots.answer(() => this.#findRoots(question, signal));
    try {
      return await this.#ask(question, signal);
    } catch (error) {
      this.#launch.observer.log('warn', `The server's ${method} was refused. ${messageOf(error)}`);
      throw new ProtocolError(INVALID_REQUEST, messageOf(error));
    }
  }

  hear({ method, params: given = {} }: Notification): void {
    const { observer } = this.#launch;
    const { _meta, ...params } = given as JsonObject;
    switch (method) {
      case 'notifications/tools/list_changed':
      case 'notifications/prompts/list_changed':
      case 'notifications/resources/list_changed':
        return observer.changed();
      case 'notifications/resources/updated':
        if (typeof params.uri === 'string') observer.notice?.({ kind: 'resource-updated', uri: params.uri });
        return;
      case 'notifications/elicitation/complete':
        this.#visitors.get(params.elicitationId)?.notify?.(method, params);
        return void this.#visitors.delete(params.elicitationId);
      case 'notifications/message':
        return this.#log(params);
    }
  }

  /** Remembers whom to tell when the server says that the visit to a page is complete. */
  expectVisit({ elicitationId }: JsonObject, context: CallContext | undefined): void {
    if (context && elicitationId !== undefined) this.#visitors.set(elicitationId, context);
    for (const oldest of [...this.#visitors.keys()].slice(0, -MAX_OPEN_PAGES)) this.#visitors.delete(oldest);
  }

  async #ask(question: ServerQuestion, signal: AbortSignal): Promise<JsonObject> {
    const turns = await this.#turns.whoAsks(signal);
    if (turns.length === 0) throw new Error('It belongs to no call, or it is not clear to which. Nobody was asked.');
    this.expectVisit(question.params, turns.at(-1)?.context);
    const stop = new AbortController();
    void this.#turns.ended(turns).then(() => stop.abort());
    return ask(question, turns, stop.signal).finally(abortWith(stop, signal));
  }

  #findRoots(question: ServerQuestion, signal: AbortSignal): Promise<JsonObject[]> {
    const { open } = this.#turns;
    return listRoots(question, isOneClient(open) ? open : [], this.#launch.roots ?? [], signal);
  }

  /** A message may quote a call's input, so while several clients have calls open, none of them gets it. */
  #log(message: JsonObject): void {
    const { observer } = this.#launch;
    const { level, data = null } = message;
    observer.log('debug', typeof data === 'string' ? data : stringifyJson(data));
    const { open } = this.#turns;
    const context = open.at(-1)?.context;
    if (open.length === 0) observer.notice?.({ kind: 'log', message });
    else if (isOneClient(open) && isLevelWanted(level, context?.logLevel))
      context?.notify?.('notifications/message', message);
  }
}
