import {
  isJsonObject,
  isLevelWanted,
  type Json,
  type JsonObject,
  type Launch,
  type OfferedTool,
  type Progress,
  TransientMap,
  withoutExactNumbers,
} from '@plugyard/core';
import { ChannelPeer } from './channel-peer.js';
import { Interrupted, RpcError, SessionExpired, URL_ELICITATION_REQUIRED } from './errors.js';
import { objectsIn } from './fields.js';
import { complete, finishTask, type FollowUp } from './follow-up.js';
import type { Link } from './link.js';
import { Listing } from './listing.js';
import { McpClient } from './mcp-client.js';
import type { Operation } from './operation.js';
import { parameterHeaders } from './parameter-headers.js';
import type { Era } from './revisions.js';
import { listRoots, SessionRoots } from './roots.js';
import { ServerRequests } from './server-requests.js';
import { Subscriptions } from './subscriptions.js';
import { type Turn, Turns } from './turns.js';
import { Wait } from './wait.js';

const SET_LEVEL_TIMEOUT_MS = 2000;

/** One link to a server, after its handshake. Its methods fail with a `PlugyardError`. */
export class Session {
  readonly client: McpClient;
  readonly listing: Listing;
  readonly subscriptions: Subscriptions;
  readonly peer: ChannelPeer | undefined;
  readonly #ownFolders: readonly string[];
  readonly #turns = new Turns();
  readonly #roots: SessionRoots;
  readonly #requests: ServerRequests;
  readonly #byProgressToken = new TransientMap<number, Operation>();
  #lastProgressToken = 0;
  #tools = new Map<string, OfferedTool & { needsTask?: true }>();
  #logLevel: string | undefined;

  constructor(link: Link, era: Era, launch: Launch) {
    const { plugin, observer, roots = [] } = launch;
    const client = new McpClient(link, era, launch);
    this.client = client;
    this.listing = new Listing(client, observer);
    this.subscriptions = new Subscriptions(client, observer);
    this.peer = plugin.channel && new ChannelPeer(client, observer);
    this.#ownFolders = roots;
    this.#roots = new SessionRoots(() => client.sdk.sendRootsListChanged());
    this.#requests = new ServerRequests(launch, this.#turns, this.#roots);

    // An operation that waits for its caller has no request open that would fail.
    void link.ended.then((error) => {
      for (const { wait, outcome } of this.#turns.open) if (!outcome) wait.abandon(Interrupted.by(error));
    });
    link.onProgress = (params) => this.#reportProgress(params);
    client.sdk.fallbackRequestHandler = (request, { mcpReq }) =>
      this.peer?.carries(request) ? this.peer.answer(request) : this.#requests.answer(request, mcpReq.signal);
    client.sdk.fallbackNotificationHandler = async (notification) =>
      this.peer?.carries(notification) ? this.peer.hear(notification) : this.#requests.hear(notification);
  }

  async open(): Promise<this> {
    await this.client.open();
    await this.subscriptions.watch([]);
    return this;
  }

  async listTools(wait: Wait): Promise<OfferedTool[]> {
    const tools = await this.listing.tools(wait);
    this.#tools = new Map(tools.map((tool) => [tool.name, tool]));
    return tools.map(({ needsTask: _needsTask, ...tool }) => tool);
  }

  /** Resolves with the final result, as the server sent it. */
  async callTool(name: string, input: JsonObject, operation: Operation): Promise<Json> {
    const hasHeaders = this.client.isStateless && this.client.link.wire.isHttp;
    if (!this.#tools.has(name) && (hasHeaders || this.client.offers('tasks'))) await this.listTools(operation.wait);
    const tool = this.#tools.get(name);
    const headers = hasHeaders ? Object.fromEntries(parameterHeaders(tool?.inputSchema, input)) : undefined;
    const task = tool?.needsTask && !this.client.isStateless ? {} : undefined;
    return this.perform('tools/call', { name, arguments: input, task }, operation, headers);
  }

  /** Sends a caller's request, and sees it through the server's questions and tasks to its result. */
  async perform(method: string, given: object, turn: Turn, headers?: Record<string, string>): Promise<Json> {
    const { client } = this;
    const { wait, context } = turn;
    if (client.isStateless) this.#turns.openNow(turn);
    else if (this.#roots.areKept || context?.logLevel || !this.#turns.tryOpen(turn)) await this.#prepare(turn);

    const progressToken = turn.onProgress || wait.isExtendable ? ++this.#lastProgressToken : undefined;
    if (progressToken) this.#byProgressToken.set(progressToken, turn);
    const envelope = client.envelope(context);
    const meta = turn.trace ? { ...envelope, ...turn.trace } : envelope;
    // A member after a spread makes V8 take a slow path, which every call would pay for.
    const params = Object.assign({}, given, { _meta: progressToken ? { progressToken, ...meta } : meta });
    let outcome: Turn['outcome'] = 'answered';
    try {
      if (turn.roots !== undefined) await this.#roots.switchTo(turn.roots);
      if (client.link.endedBy) throw client.link.endedBy;
      const isPlain = method === 'tools/call' && !('task' in given && given.task);
      const first = await (isPlain
        ? client.link.plainCalls.send(params, { wait, headers, envelope })
        : client.request(method, params, wait, headers));
      if (!isJsonObject(first) || !isUnfinished(first)) return first;
      return await this.#follow(first, {
        operation: turn,
        ownFolders: this.#ownFolders,
        retry: (more) => client.request(method, { ...params, ...more }, wait, headers),
        request: (next, members, until) => client.request(next, { ...members, _meta: envelope }, until),
      });
    } catch (error) {
      if (!(error instanceof RpcError)) outcome = 'abandoned';
      else if (error.rpcCode === URL_ELICITATION_REQUIRED && isJsonObject(error.data))
        for (const page of objectsIn(error.data.elicitations)) this.#requests.expectVisit(page, context);
      throw error;
    } finally {
      if (progressToken) this.#byProgressToken.take(progressToken);
      this.#turns.close(turn, outcome);
    }
  }

  /** Resolves when the operations that are open now have ended. */
  drained(): Promise<void> {
    return this.#turns.ended(this.#turns.open);
  }

  close(): Promise<void> {
    return this.client.link.stop();
  }

  /** In a session, the log level and the roots are the server's state, and must be set before the caller's turn. */
  async #prepare(turn: Turn): Promise<void> {
    const level = turn.context?.logLevel;
    if (level && !isLevelWanted(level, this.#logLevel) && this.client.offers('logging')) {
      this.#logLevel = level;
      const wait = new Wait('Setting the log level', SET_LEVEL_TIMEOUT_MS, undefined);
      // The call does not depend on it.
      await this.client.request('logging/setLevel', { level }, wait).catch(() => {});
    }
    if (this.#roots.areKept) {
      const question = { method: 'roots/list', params: {} } as const;
      turn.roots = JSON.stringify(
        await turn.wait.for((signal) => listRoots(question, [turn], this.#ownFolders, signal)),
      );
    }
    await this.#turns.waitToOpen(turn);
  }

  async #follow(first: JsonObject, followUp: FollowUp): Promise<Json> {
    try {
      return await (isJsonObject(first.task) ? finishTask(first.task, followUp) : complete(first, followUp));
    } catch (error) {
      // The server has begun, so the request must not be sent again on a new session.
      throw error instanceof SessionExpired ? Interrupted.by(error) : error;
    }
  }

  #reportProgress(params: JsonObject): void {
    const operation = this.#byProgressToken.get(Number(params.progressToken));
    operation?.wait.extend();
    operation?.onProgress?.(toProgress(withoutExactNumbers(params)));
  }
}

function isUnfinished({ resultType, task, content }: JsonObject): boolean {
  return resultType === 'input_required' || resultType === 'task' || (isJsonObject(task) && content === undefined);
}

function toProgress({ progress, total, message }: JsonObject): Progress {
  const hasTotal = typeof progress === 'number' && typeof total === 'number' && total > 0;
  return {
    ...(hasTotal && { fraction: Math.min(Math.max(progress / total, 0), 1) }),
    ...(typeof message === 'string' && { message }),
  };
}
