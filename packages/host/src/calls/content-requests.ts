import {
  type Caller,
  type ContentOptions,
  type ContentServer,
  type JsonObject,
  PlugyardError,
  Scope,
  toErrorInfo,
} from '@plugyard/core';
import type { Masker } from '@plugyard/secrets-store';
import type { Catalog } from '../catalog/catalog.js';
import type { Configurations } from '../instances/configuration.js';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import { isSwitchedOn } from '../instances/tool-choices.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Run } from '../lifecycle/run.js';
import type { CallLog } from '../log/call-log.js';
import type { Questions } from '../questions/questions.js';
import { maskError } from '../settings/masks.js';
import { contextFor } from './call-context.js';
import { CallTrace, type Tracer } from './call-trace.js';
import type { InFlight } from './in-flight.js';
import { mayUse } from './resolve-tool.js';
import { timeLimits } from './time-limits.js';

export interface ContentDeps {
  questions: Questions;
  registry: Registry;
  configurations: Configurations;
  catalog: Catalog;
  lifecycle: Lifecycle;
  inFlight: InFlight;
  callLog: CallLog;
  tracer?: Tracer;
}

export interface ContentRequest<Result> {
  instance: string;
  /** MCP's name for it, which the call log shows in place of a tool. */
  method: string;
  input: JsonObject;
  caller: Caller;
  send(server: ContentServer, options: ContentOptions, run: Run): Promise<Result>;
  mask(result: Result, masker: Masker): Result;
  /** For the call log, which holds no file. */
  summarise(result: Result): string;
}

export function mayReadContent(caller: Caller, instance: Instance, catalog: Catalog): boolean {
  return instance.plugin.toolPolicy.undeclared !== undefined && isInUse(caller, instance, catalog);
}

/** Listing and reading both ask here. An owner who has switched off all of a server's tools has switched off the server. */
export function isInUse(caller: Caller, instance: Instance, catalog: Catalog): boolean {
  if (!mayUse(caller, instance)) return false;
  if (caller.role === 'owner') return true;
  const tools = catalog.toolsOf(instance)?.tools ?? [];
  return tools.length === 0 || tools.some(({ tool }) => isSwitchedOn(instance, tool.localName));
}

/** The pipeline's steps for a prompt or a resource: log → authorise → run → mask → log. Reading needs no approval. */
export async function requestContent<Result>(deps: ContentDeps, request: ContentRequest<Result>): Promise<Result> {
  const { registry, configurations, catalog, lifecycle, inFlight, callLog } = deps;
  const { caller, method } = request;
  const instance = registry.find(request.instance);
  if (!instance || !mayUse(caller, instance)) throw noContent(request.instance);
  const config = await configurations.of(instance);
  let { masks } = config;
  const input = masks.log.json(request.input);
  const row = callLog.open({ tool: `${instance.prefix} ${method}`, instance: instance.id, caller, input });
  const scope = new Scope();
  const trace = new CallTrace(deps.tracer, method, caller);
  const prompt = catalog.get(instance)?.offer.content?.prompts.find(({ name }) => name === request.input.name)?.name;
  trace.resolved(instance.id, prompt);
  try {
    if (config.blocker) throw config.blocker;
    if (!mayReadContent(caller, instance, catalog)) throw noContent(instance.id);
    scope.defer(inFlight.admit(instance.id));
    const run = await lifecycle.enter(instance.id, caller.signal);
    scope.defer(() => run.leave());
    if (caller.presence) run.keepFor(caller.presence);
    ({ masks } = run.config);
    // A first start has only now filled the catalog.
    if (!run.plugin.content || !mayReadContent(caller, instance, catalog)) throw noContent(instance.id);
    const options: ContentOptions = {
      ...timeLimits(config, instance.plugin.toolPolicy.undeclared?.timeoutMs ?? 0),
      context: contextFor(caller, run, deps.questions),
      trace: trace.sending(run.plugin, prompt),
      signal: caller.signal,
      onProgress: caller.onProgress && ((progress) => caller.onProgress?.(masks.message.json(progress))),
    };
    const result = request.mask(await request.send(run.plugin.content, options, run), masks.data);
    row.close({ ok: true, text: masks.log.text(request.summarise(result)) });
    trace.end({ ok: true });
    return result;
  } catch (thrown) {
    const error = toErrorInfo(thrown);
    trace.end({ ok: false, error });
    row.close({ ok: false, error: maskError(error, masks.log) });
    throw PlugyardError.from(maskError(error, masks.message));
  } finally {
    await scope.close();
  }
}

function noContent(id: string): PlugyardError {
  return new PlugyardError('NOT_FOUND', `No plugin ${JSON.stringify(id)} offers prompts or resources here.`, {
    hint: 'Only an MCP server on this machine or at an address does, and to agents only while one of its tools is switched on.',
    remedy: { action: 'list', of: 'plugins' },
  });
}
