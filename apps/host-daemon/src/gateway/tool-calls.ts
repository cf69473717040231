import type { CallToolResult, InputRequiredResult, Notification, ProgressToken } from '@modelcontextprotocol/server';
import { type Caller, isJsonObject, STATELESS_REVISION, type ToolResult, truncate } from '@plugyard/core';
import type { Client } from '../access/client.js';
import { named } from '../approval-queue.js';
import { type Elicit, elicitingApprover, mayElicit } from './elicitation.js';
import type { GatewayOptions } from './gateway.js';
import { ProgressReporter } from './progress.js';
import { type Retry, RoundTrips } from './round-trips.js';
import { toCallResult } from './tool-result.js';
import type { ToolView } from './tool-view.js';

const MAX_CLIENT_NAME_LENGTH = 40;

export interface CallRequest {
  name: string;
  input: unknown;
  progressToken: ProgressToken | undefined;
}

/** One request, and the way back to its client. */
export interface Exchange {
  revision: string;
  capabilities: unknown;
  /** What the client says of itself. */
  clientInfo: unknown;
  /** Fires when the client cancels. */
  signal: AbortSignal;
  notify(notification: Notification): void;
  /** Only on a connection that lasts can a server send a request. */
  elicit?: Elicit;
}

export type Watch = Pick<Caller, 'signal' | 'onProgress'>;

type Answer = CallToolResult | InputRequiredResult;

/** One client's calls, of every revision and transport. */
export class ToolCalls {
  readonly #parts: Required<GatewayOptions>;
  readonly #client: Client;
  readonly #view: ToolView;
  readonly #roundTrips: RoundTrips;

  constructor(parts: Required<GatewayOptions>, client: Client, view: ToolView) {
    this.#parts = parts;
    this.#client = client;
    this.#view = view;
    this.#roundTrips = new RoundTrips(parts.clock);
  }

  start(request: CallRequest, exchange: Exchange): Promise<Answer> {
    return this.#serve(request, exchange, async (watch) => {
      const name = await this.#view.hostName(request.name);
      const call = (own: Watch, elicit: Elicit | undefined): Promise<ToolResult> =>
        this.#parts.host.tools.call(name, request.input, this.#caller(own, exchange, elicit));
      if (!mayElicit(this.#client, exchange.capabilities)) return call(watch, undefined);
      if (exchange.revision < STATELESS_REVISION) return call(watch, exchange.elicit);
      return this.#roundTrips.start(request, watch, call);
    });
  }

  /** Goes on with a call that was answered with `input_required`. */
  resume(retry: Retry, exchange: Exchange): Promise<Answer> {
    return this.#serve(retry, exchange, (watch) => this.#roundTrips.resume(retry, watch));
  }

  close(): void {
    this.#roundTrips.close();
  }

  async #serve(
    { progressToken }: CallRequest,
    exchange: Exchange,
    run: (watch: Watch) => Promise<ToolResult | InputRequiredResult>,
  ): Promise<Answer> {
    const progress =
      progressToken === undefined ? undefined : new ProgressReporter(progressToken, exchange, this.#parts.clock);
    try {
      const outcome = await run({ signal: exchange.signal, onProgress: progress?.report });
      return 'resultType' in outcome ? outcome : toCallResult(outcome, exchange.revision);
    } finally {
      progress?.stop();
    }
  }

  #caller({ signal, onProgress }: Watch, { clientInfo }: Exchange, elicit: Elicit | undefined): Caller {
    const client = this.#client;
    // The owner has named each issued token. The owner's own is shared by many clients, so each goes by its own word.
    const name = client.isOwner ? nameIn(clientInfo) : client.name;
    const caller: Caller = { signal, onProgress, ...this.#view.caller, name };
    if (client.isOwner) caller.id = `mcp:${name}`;
    if (elicit) caller.approver = this.#parts.approvals.alongside(named(name, elicitingApprover(client, elicit)));
    return caller;
  }
}

/** The name goes into approval prompts, so it is reduced to one short line without markup. */
function nameIn(clientInfo: unknown): string {
  const given = isJsonObject(clientInfo) && typeof clientInfo.name === 'string' ? clientInfo.name : '';
  const name = truncate(given, MAX_CLIENT_NAME_LENGTH).replace(/[^\p{L}\p{N}.@/…_-]+/gu, ' ');
  return name.trim() || 'MCP client';
}
