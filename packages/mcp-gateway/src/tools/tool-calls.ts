import {
  type CallToolResult,
  INVALID_PARAMS,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import {
  type Caller,
  isJsonObject,
  type JsonObject,
  STATELESS_REVISION,
  takesQuestion,
  type ToolFailure,
  type Tools,
} from '@plugyard/core';
import type { Names } from '../names.js';
import type { GatewayClient, ResolvedOptions } from '../options.js';
import type { Ask, CallRequest, RequestContext } from '../requests/request.js';
import type { Requests } from '../requests/requests.js';
import { type Elicit, formApprover, hostAsker, mayElicit } from './elicitation.js';
import { toCallResult, withoutStructure } from './tool-result.js';
import type { ToolView } from './tool-view.js';

/** For a client that shows no form, whose user would not know of the wait. Clients give up after 30 s at the soonest. */
const APPROVAL_PATIENCE_MS = 20_000;

interface Deps extends Pick<ResolvedOptions, 'wrapApprover' | 'withRemedy'> {
  tools: Pick<Tools, 'call'>;
  client: GatewayClient;
  names: Names;
  view: ToolView;
  requests: Requests;
}

/** Runs one client's tool calls, for every revision and transport. */
export class ToolCalls {
  readonly #deps: Deps;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** Rejects with a `ProtocolError` where the specification wants one. Any other failure is a result. */
  call(request: CallRequest, context: RequestContext): Promise<CallToolResult | InputRequiredResult> {
    const { tools, client, names, view, requests, withRemedy } = this.#deps;
    return requests.serve('tools/call', request, context, async (caller, ask) => {
      const tool = await view.find(request.name);
      if (ask && mayElicit(client, context.capabilities)) this.#addForms(caller, ask);
      else caller.approvalPatienceMs ??= APPROVAL_PATIENCE_MS;
      // A string of digits would not fit a schema that asks for a number.
      if (tool?.checkOutput) caller.exactNumbers = true;
      // An unlisted name is passed on, so that the host explains why it cannot be called.
      const name = tool?.name ?? (names.only === undefined ? request.name : `${names.only}__${request.name}`);
      const result = await tools.call(name, request.input, caller);

      if (!result.ok && !tool && result.error.code === 'NOT_FOUND') {
        const { message, hint, remedy } = result.error;
        throw new ProtocolError(INVALID_PARAMS, `${message} ${withRemedy(hint, remedy)}`.trim());
      }
      if (!result.ok && isForClient(result, context))
        throw new ProtocolError(result.rpcCode ?? 0, result.error.message, result.data);
      const hasOutputSchema = tool?.checkOutput !== undefined;
      const answer = toCallResult(result, { revision: context.revision, names, withRemedy, hasOutputSchema });
      if (!result.ok || !tool?.checkOutput) return answer;
      if (result.data === undefined) view.withdrawOutputSchema(tool);
      const isTrue = result.data !== undefined && (!result.masked || tool.checkOutput(result.data));
      return isTrue ? answer : withoutStructure(answer);
    });
  }

  /** The host's own questions, which only a client that is trusted with forms may answer. */
  #addForms(caller: Caller, ask: Ask): void {
    const { client, wrapApprover, withRemedy } = this.#deps;
    const { isOwner, id } = client;
    const elicit: Elicit = (form, signal) =>
      ask({ method: 'elicitation/create', params: form as JsonObject, key: 'approval' }, signal);
    caller.approver = wrapApprover(formApprover(elicit, { isOwner, by: caller.name ?? id, withRemedy }));
    caller.asker = hostAsker(elicit, isOwner);
  }
}

/** Two errors of a server are for the client to act on: a page that its user must visit, and a capability that it lacks. */
function isForClient({ rpcCode, data }: ToolFailure, { revision, capabilities }: RequestContext): boolean {
  if (revision < STATELESS_REVISION) {
    const opensPages = takesQuestion(capabilities, { method: 'elicitation/create', params: { mode: 'url' } });
    return rpcCode === ProtocolErrorCode.UrlElicitationRequired && opensPages;
  }
  if (rpcCode !== ProtocolErrorCode.MissingRequiredClientCapability) return false;
  const required = isJsonObject(data) && isJsonObject(data.requiredCapabilities) ? data.requiredCapabilities : {};
  return Object.keys(required).some((name) => !isJsonObject(capabilities) || !(name in capabilities));
}
