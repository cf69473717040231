import {
  abortWith,
  type Caller,
  copyJson,
  failure,
  findInJson,
  formatBytes,
  isJsonObject,
  type JsonObject,
  messageOf,
  parseJson,
  PlugyardError,
  type Progress,
  type RuntimeCall,
  Scope,
  stringifyJson,
  toFailure,
  type ToolResult,
} from '@plugyard/core';
import { askForApproval, needsApproval, switchTool } from '../approvals/approvals.js';
import { planFilesIn } from '../assets/files-in.js';
import type { Instance } from '../instances/instance.js';
import type { Run } from '../instances/run.js';
import type { Parts } from '../parts.js';
import type { RemoteReply } from '../remote/port.js';
import { Masks } from '../settings/masks.js';
import { removeFolder } from '../store/remove-folder.js';
import type { OpenCall } from './call-log.js';
import { redact } from './redact.js';
import { Renewal } from './renewal.js';
import { findTool, mayUse, noSuchTool, objectionTo, resolveTool, type Target } from './resolve-tool.js';
import type { ServedTool } from './tool-table.js';

/** In characters of JSON. Files go by asset. */
export const MAX_INPUT_LENGTH = 32_000_000;

const NO_MASKS = new Masks([]);

/**
 * The one way to a tool, for every caller:
 * log → resolve and authorise → validate → approve → recheck → assets in → run → state → artifacts → redact → log.
 * Nothing is ever sent to a plugin twice.
 */
export class Call {
  readonly #parts: Parts;
  readonly #name: string;
  readonly #caller: Caller;
  readonly #workflowMasks: Masks | undefined;
  readonly #scope = new Scope();
  #masks = NO_MASKS;
  #renewal: Renewal | undefined;
  #fileNames: string[] = [];
  #row: OpenCall | undefined;

  /** With `workflowMasks`, the result's data is left unmasked, and the secrets in it are added to those. */
  constructor(parts: Parts, name: string, caller: Caller, workflowMasks?: Masks) {
    this.#parts = parts;
    this.#name = name;
    this.#caller = caller;
    this.#workflowMasks = workflowMasks;
  }

  /** Never rejects. */
  async make(given: unknown): Promise<ToolResult> {
    const { report } = this.#parts.context;
    let result: ToolResult;
    try {
      result = await this.#admit(given);
    } catch (error) {
      const isCancelled = this.#caller.signal?.aborted && error === this.#caller.signal.reason;
      result = isCancelled ? failure('CANCELLED', 'The call was cancelled.') : toFailure(error);
    }
    await this.#scope.close().catch(report);
    const { shown, logged } = redact(result, {
      masks: this.#masks,
      role: this.#caller.role,
      fileNames: this.#fileNames,
      screen: this.#renewal?.screenFailure,
      workflowMasks: this.#workflowMasks,
    });
    try {
      (this.#row ?? this.#openRow(undefined, 'null')).close(logged);
    } catch (error) {
      report(error);
    }
    return shown;
  }

  /** Until the plugin's secrets are known nothing can be masked, so a call that fails before then logs no input. */
  async #admit(given: unknown): Promise<ToolResult> {
    const { registry, configurations, fleet, inFlight } = this.#parts;
    const caller = this.#caller;
    const found = registry.findByTool(this.#name);
    if (!found || !mayUse(caller, found.instance)) throw noSuchTool(this.#name);
    const target = { ...found, name: this.#name };
    const { json, input: sent } = snapshot(given);
    const { masks, obstacle } = await configurations.of(target.instance);
    this.#maskWith(masks, sent);
    const logged = masks.log.json(sent);
    this.#row = this.#openRow(target, logged === sent ? json : stringifyJson(logged));
    if (obstacle) {
      // Another process may have turned it off, and then this is the first that its run here hears of it.
      if (fleet.runOf(target.instance.id)) await fleet.sync(target.instance.id);
      throw obstacle;
    }
    this.#scope.defer(inFlight.admit(target.instance.id));

    const served = await resolveTool(target, this.#parts, caller.signal);
    const input = await this.#check(served, target.instance, sent);
    const isScript = target.instance.plugin.runtime.kind === 'script';
    const placeFiles = isScript ? planFilesIn(served.schema, input, this.#parts.assets, caller) : undefined;
    const isAsked = caller.role !== 'owner' && needsApproval(target.instance, served.tool);
    if (isAsked) await this.#ask(served, masks.data.json(sent), this.#row);
    else if (caller.role !== 'owner' && served.tool.effects !== 'none') this.#row.markAlwaysAllowed();

    const renewal = isScript ? new Renewal(this.#parts, target.instance, json) : undefined;
    this.#renewal = renewal;
    if (renewal) {
      this.#scope.defer(() => renewal.close());
      await renewal.takeTurn(caller.signal, this.#progress());
    }
    const run = await fleet.enter(target.instance.id, caller.signal);
    this.#scope.defer(() => run.leave());
    this.#maskWith(run.config.masks, sent);
    renewal?.attach(run);
    const instance = registry.get(target.instance.id);
    const current = this.#recheck(served, { ...target, instance }, run, isAsked);
    const checked = current === served ? input : await this.#check(current, instance, sent);

    caller.signal?.throwIfAborted();
    if (!current.tool.readOnly) this.#row.secure();
    const denialBefore = run.notes.denial;
    const call: RuntimeCall = {
      tool: current.tool.localName,
      input: checked,
      exactNumbers: caller.exactNumbers,
      timeoutMs: current.timeoutMs,
      scope: this.#scope,
      onProgress: this.#progress(renewal?.screenProgress),
      onState: renewal?.onState,
      placeFiles,
    };
    const replying = run.plugin.call(call, caller.signal);
    run.notes.onCall?.({ tool: call.tool, caller, result: replying.then(({ result }) => result, toFailure) });
    const reply = await replying;
    fleet.noteOutcome(run, instance, reply.result);
    const result = renewal ? await this.#settle(reply, renewal, run, current) : reply.result;
    return result.ok ? result : { ok: false, error: run.explain(result.error, denialBefore) };
  }

  /** A workflow may hand this plugin the secrets of others, which its logs and errors must then lose too. */
  #maskWith(masks: Masks, input: JsonObject): void {
    this.#masks = masks;
    if (this.#workflowMasks) masks.add(this.#workflowMasks.foundIn(input, 'log'), { sparesData: true });
  }

  /** An "always" is remembered only for the code that the owner was asked about. */
  async #ask({ tool, packageFolder }: ServedTool, shown: JsonObject, row: OpenCall): Promise<void> {
    const { context, registry } = this.#parts;
    const request = { ...copyJson({ tool, input: shown }), caller: this.#caller.name };
    const decision = await askForApproval(context, request, this.#caller, row);
    if (decision === 'always' && registry.find(tool.instance)?.package.folder === packageFolder)
      switchTool(context, tool, 'allow');
  }

  async #check(served: ServedTool, instance: Instance, input: JsonObject): Promise<JsonObject> {
    const objection = objectionTo(served, instance, this.#caller);
    if (objection) throw objection;
    served.check ??= (await import('./check-input.js')).compileInputCheck(served, (reason) => {
      const message = `The input schema of ${served.tool.localName} cannot be used (${reason}), so only its required fields are checked.`;
      this.#parts.log.add(instance.id, 'warn', message);
    });
    return served.check(input, this.#caller);
  }

  /** While the call waited for the owner, a turn or a start, the plugin may have been updated or the tool switched off. */
  #recheck(before: ServedTool, target: Target, run: Run, wasAsked: boolean): ServedTool {
    const { instance } = target;
    const now = findTool(target, run.notes.tools);
    const needsAsking = this.#caller.role !== 'owner' && needsApproval(instance, now.tool);
    const isOtherCode = now.packageFolder !== before.packageFolder;
    if (needsAsking && (!wasAsked || isOtherCode)) {
      throw new PlugyardError('APPROVAL_DENIED', `Not run: ${instance.id} changed while the call was waiting.`, {
        hint: 'Call it again.',
      });
    }
    const objection = objectionTo(now, instance, this.#caller);
    if (objection) throw objection;
    return now;
  }

  /** State is saved first, and on a failure too: the old token may be spent, and a download can still fail. */
  async #settle(reply: RemoteReply, renewal: Renewal, run: Run, { tool }: ServedTool): Promise<ToolResult> {
    const { context, assets } = this.#parts;
    const { result, artifacts, arrival } = reply;
    try {
      await renewal.settle(reply);
      if (!result.ok || !artifacts?.length) return result;
      await arrival;
      const dir = context.workspace.makeFolder('artifacts');
      this.#scope.defer(() => removeFolder(dir));
      const { takeArtifacts } = await import('../assets/files-out.js');
      this.#fileNames = artifacts.map(({ name }) => name);
      const stop = new AbortController();
      this.#scope.defer(abortWith(stop, this.#caller.signal, context.closing.signal));
      const intake = {
        library: assets,
        policy: run.policy,
        dir,
        origin: tool.name,
        createdBy: this.#caller.id,
        signal: stop.signal,
        onProgress: this.#progress(),
        masker: this.#masks.data,
        keepsData: this.#workflowMasks !== undefined,
      };
      return await takeArtifacts(artifacts, result.data, intake);
    } catch (error) {
      if (this.#caller.signal?.aborted) throw this.#caller.signal.reason;
      return toFailure(error);
    }
  }

  #progress(screen = (message: string) => message): ((progress: Progress) => void) | undefined {
    const { onProgress } = this.#caller;
    const { events } = this.#parts.context;
    if (!onProgress && !events.isHeard('progress')) return undefined;
    return (reported) => {
      const { message } = reported;
      const progress = message ? { ...reported, message: screen(this.#masks.message.text(message)) } : reported;
      onProgress?.(progress);
      events.emit({ type: 'progress', tool: this.#name, progress });
    };
  }

  #openRow(target: Target | undefined, inputJson: string): OpenCall {
    const tool =
      (target && this.#parts.toolLists.get(target.instance)?.find(target.name, target.localName)?.tool.name) ??
      this.#name;
    return this.#parts.callLog.open({
      tool,
      instance: target?.instance.id,
      caller: this.#caller,
      inputJson,
    });
  }
}

/** A copy in plain JSON, so that what is checked, approved, logged and sent is one and the same. */
function snapshot(given: unknown): { json: string; input: JsonObject } {
  let json: string;
  try {
    json = stringifyJson(given ?? {}) ?? 'null';
    const unwritable = findInJson(
      given,
      (value): value is number => typeof value === 'number' && !Number.isFinite(value),
    );
    if (unwritable !== undefined) throw new RangeError(`JSON has no ${unwritable}.`);
  } catch (error) {
    throw new PlugyardError('INPUT_INVALID', `The input is not JSON: ${messageOf(error)}`);
  }
  if (json.length > MAX_INPUT_LENGTH) {
    throw new PlugyardError('LIMIT_EXCEEDED', `The input is larger than ${formatBytes(MAX_INPUT_LENGTH)}.`, {
      hint: 'Add it as an asset and pass its id, if the tool takes one.',
    });
  }
  const input = parseJson(json);
  if (isJsonObject(input)) return { json, input };
  throw new PlugyardError('INPUT_INVALID', 'The input must be an object.', { hint: 'For example: {"city": "Oslo"}' });
}
