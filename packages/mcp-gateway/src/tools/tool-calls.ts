import type { CallToolResult, InputRequiredResult } from '@modelcontextprotocol/server';
import { type Caller, isJsonObject, STATELESS_REVISION, type ToolResult, type Tools, truncate } from '@plugyard/core';
import type { GatewayClient, ResolvedOptions } from '../options.js';
import { formApprover, hostAsker, mayElicit } from './elicitation.js';
import { ProgressReporter } from './progress.js';
import type { CallControls, CallRequest, Elicit, RequestContext } from './request.js';
import { type Retry, RoundTrips } from './round-trips.js';
import { toCallResult } from './tool-result.js';
import type { ToolView } from './tool-view.js';

const MAX_CLIENT_NAME_LENGTH = 40;

type ToolCallsOptions = { tools: Tools } & Pick<ResolvedOptions, 'clock' | 'wrapApprover' | 'withRemedy'>;
type Answer = CallToolResult | InputRequiredResult;

/** Runs one client's tool calls, for every revision and transport. */
export class ToolCalls {
  readonly #options: ToolCallsOptions;
  readonly #client: GatewayClient;
  readonly #view: ToolView;
  readonly #roundTrips: RoundTrips;

  constructor(options: ToolCallsOptions, client: GatewayClient, view: ToolView) {
    this.#options = options;
    this.#client = client;
    this.#view = view;
    this.#roundTrips = new RoundTrips(options.clock);
  }

  start(request: CallRequest, context: RequestContext): Promise<Answer> {
    return this.#serve(request, context, async (controls) => {
      const name = await this.#view.hostName(request.name);
      const call = (own: CallControls, elicit: Elicit | undefined): Promise<ToolResult> =>
        this.#options.tools.call(name, request.input, this.#caller(own, context, elicit));
      if (!mayElicit(this.#client, context.capabilities)) return call(controls, undefined);
      if (context.revision < STATELESS_REVISION) return call(controls, context.elicit);
      return this.#roundTrips.start(request, controls, call);
    });
  }

  /** Resumes a call that was answered with `input_required`. */
  resume(retry: Retry, context: RequestContext): Promise<Answer> {
    return this.#serve(retry, context, (controls) => this.#roundTrips.resume(retry, controls));
  }

  close(): void {
    this.#roundTrips.close();
  }

  async #serve(
    { progressToken }: CallRequest,
    context: RequestContext,
    run: (controls: CallControls) => Promise<ToolResult | InputRequiredResult>,
  ): Promise<Answer> {
    const progress =
      progressToken === undefined ? undefined : new ProgressReporter(progressToken, context, this.#options.clock);
    try {
      const outcome = await run({ signal: context.signal, onProgress: progress?.report });
      return 'resultType' in outcome ? outcome : toCallResult(outcome, context.revision, this.#options.withRemedy);
    } finally {
      progress?.stop();
    }
  }

  #caller(
    { signal, onProgress }: CallControls,
    { clientInfo, presence }: RequestContext,
    elicit: Elicit | undefined,
  ): Caller {
    const { wrapApprover, withRemedy } = this.#options;
    const { isOwner, id } = this.#client;
    const caller: Caller = { signal, onProgress, presence, ...this.#view.caller };
    // Many clients share the owner's credentials, so each is logged under the name that it reports.
    if (isOwner) {
      caller.name = nameIn(clientInfo);
      caller.id = `mcp:${caller.name}`;
    }
    if (elicit) caller.approver = wrapApprover(formApprover(elicit, { isOwner, by: caller.name ?? id, withRemedy }));
    if (elicit) caller.asker = hostAsker(elicit, isOwner);
    return caller;
  }
}

/** The name goes into approval prompts, so it is reduced to one short line without markup. */
function nameIn(clientInfo: unknown): string {
  const given = isJsonObject(clientInfo) && typeof clientInfo.name === 'string' ? clientInfo.name : '';
  const name = truncate(given, MAX_CLIENT_NAME_LENGTH).replace(/[^\p{L}\p{N}.@/…_-]+/gu, ' ');
  return name.trim() || 'MCP client';
}
