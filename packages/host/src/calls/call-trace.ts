import { type Caller, type RunningPlugin, type ToolFailure, type TraceContext, traceContextIn } from '@plugyard/core';

type Attributes = Record<string, string | undefined>;

/** Records spans, so that the host itself needs no tracing library. Its methods must not throw. */
export interface Tracer {
  start(span: { name: string; kind: 'server' | 'client'; parent?: TraceContext; attributes: Attributes }): Span;
}

export interface Span {
  context: TraceContext | undefined;
  /** It has failed if `attributes` has `error.type`. */
  end(name: string, attributes: Attributes): void;
}

type Outcome = { ok: true } | Pick<ToolFailure, 'ok' | 'error' | 'rpcCode'>;

/**
 * The spans of one call, by OpenTelemetry's conventions for MCP: a server span for all of it, and a client span for the
 * request to an MCP server. They hold only names that the catalog knows, and codes. An error's message, an address and
 * an unknown name may hold a caller's input, and are left out.
 */
export class CallTrace {
  readonly #tracer: Tracer | undefined;
  readonly #method: string;
  /** What is sent on. With no tracer it is the caller's, so that the trace still joins up. */
  readonly #context: TraceContext | undefined;
  readonly #whole: Span | undefined;
  #request: { span: Span; target: string | undefined } | undefined;
  #instance: string | undefined;
  #target: string | undefined;

  constructor(tracer: Tracer | undefined, method: string, { trace }: Caller) {
    const parent = traceContextIn(trace?.parent);
    this.#tracer = tracer;
    this.#method = method;
    this.#whole = tracer?.start({
      name: method,
      kind: 'server',
      parent,
      attributes: { ...trace?.attributes, 'mcp.method.name': method },
    });
    this.#context = this.#whole?.context ?? parent;
  }

  /** `target` is the name of a tool or a prompt that exists. */
  resolved(instance: string, target: string | undefined): void {
    this.#instance = instance;
    this.#target = target;
  }

  /** Gives the context to send. `target` is the server's own name for it. */
  sending(plugin: RunningPlugin, target: string | undefined): TraceContext | undefined {
    if (!this.#tracer || !plugin.content) return this.#context;
    const attributes = { 'mcp.method.name': this.#method };
    const span = this.#tracer.start({ name: this.#method, kind: 'client', parent: this.#context, attributes });
    this.#request = { span, target };
    return span.context;
  }

  replied(outcome: Outcome): void {
    if (this.#request) this.#close(this.#request.span, this.#request.target, outcome);
    this.#request = undefined;
  }

  end(outcome: Outcome): void {
    this.replied(outcome);
    if (this.#whole) this.#close(this.#whole, this.#target, outcome);
  }

  #close(span: Span, target: string | undefined, outcome: Outcome): void {
    const isTool = this.#method === 'tools/call';
    span.end(target ? `${this.#method} ${target}` : this.#method, {
      'plugyard.instance': this.#instance,
      ...(isTool
        ? { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': target }
        : { 'gen_ai.prompt.name': target }),
      ...(!outcome.ok && errorAttributes(outcome)),
    });
  }
}

function errorAttributes({ error: { code }, rpcCode }: Exclude<Outcome, { ok: true }>): Attributes {
  if (rpcCode !== undefined) return { 'error.type': String(rpcCode), 'rpc.response.status_code': String(rpcCode) };
  return { 'error.type': code === 'TOOL_FAILED' ? 'tool_error' : code };
}
