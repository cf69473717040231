import type { InputRequiredResult } from '@modelcontextprotocol/server';
import { type Caller, type CallerTrace, type Clock, isJsonObject, STATELESS_REVISION, truncate } from '@plugyard/core';
import type { GatewayClient } from '../options.js';
import { callContext, takesQuestions } from './call-context.js';
import { ProgressReporter } from './progress.js';
import type { Ask, CallRequest, RequestContext } from './request.js';
import { type Controls, RoundTrips } from './round-trips.js';

const MAX_CLIENT_NAME_LENGTH = 40;
const MAX_ID_LENGTH = 64;

/** Gives one client's requests their caller, their progress and their questions, in every revision and transport. */
export class Requests {
  readonly #client: GatewayClient;
  readonly #caller: Caller;
  readonly #clock: Clock;
  readonly #roundTrips: RoundTrips;

  constructor(client: GatewayClient, caller: Caller, clock: Clock) {
    this.#client = client;
    this.#caller = caller;
    this.#clock = clock;
    this.#roundTrips = new RoundTrips(clock);
  }

  /** Runs `work`, or resumes the run that was answered with `input_required`. `ask` is absent if it takes no questions. */
  async serve<Result extends object>(
    method: string,
    request: CallRequest,
    context: RequestContext,
    work: (caller: Caller, ask: Ask | undefined) => Promise<Result>,
  ): Promise<Result | InputRequiredResult> {
    const { progressToken, state } = request;
    const progress =
      progressToken === undefined ? undefined : new ProgressReporter(progressToken, context, this.#clock);
    const controls = { signal: context.signal, notify: context.notify, onProgress: progress?.report };
    const run = ({ signal, notify, onProgress }: Controls, ask: Ask | undefined): Promise<Result> => {
      const caller = this.callerFor(context);
      caller.signal = signal;
      caller.trace = traceOf(request, context);
      caller.onProgress = onProgress;
      caller.context = callContext(request, notify === context.notify ? context : { ...context, notify }, ask);
      return work(caller, ask);
    };
    try {
      if (state !== undefined) return await this.#roundTrips.resume(method, { ...request, state }, controls);
      if (!takesQuestions(context)) return await run(controls, undefined);
      if (context.revision < STATELESS_REVISION) return await run(controls, context.ask);
      return await this.#roundTrips.start(method, request, controls, run);
    } finally {
      progress?.stop();
    }
  }

  callerFor({ clientInfo, presence }: Pick<RequestContext, 'clientInfo' | 'presence'>): Caller {
    const caller: Caller = { presence, ...this.#caller };
    // Many clients share the owner's credentials, so each is logged under the name that it reports.
    if (this.#client.isOwner) {
      caller.name = nameIn(clientInfo);
      caller.id = `mcp:${caller.name}`;
    }
    return caller;
  }

  close(): void {
    this.#roundTrips.close();
  }
}

function traceOf({ id, trace }: CallRequest, { revision }: RequestContext): CallerTrace {
  const attributes = { 'jsonrpc.request.id': truncate(String(id), MAX_ID_LENGTH), 'mcp.protocol.version': revision };
  return { parent: trace, attributes };
}

/** The name goes into approval prompts, so it is reduced to one short line without markup. */
function nameIn(clientInfo: unknown): string {
  const given = isJsonObject(clientInfo) && typeof clientInfo.name === 'string' ? clientInfo.name : '';
  const name = truncate(given, MAX_CLIENT_NAME_LENGTH).replace(/[^\p{L}\p{N}.@/…_-]+/gu, ' ');
  return name.trim() || 'MCP client';
}
