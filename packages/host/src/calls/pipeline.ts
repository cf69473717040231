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
  Scope,
  stringifyJson,
  toFailure,
  type ToolResult,
} from '@plugyard/core';
import { createMasker, type Masker } from '@plugyard/secrets-store';
import { askForApproval, needsApproval, switchTool } from '../approvals/approvals.js';
import { planFilesIn } from '../assets/files-in.js';
import type { Instance } from '../instances/instance.js';
import type { Run } from '../instances/run.js';
import type { Parts } from '../parts.js';
import type { RemoteCall, RemoteReply } from '../remote/port.js';
import type { Configuration } from '../settings/configuration.js';
import { removeFolder } from '../store/remove-folder.js';
import type { OpenCall } from './call-log.js';
import { redact } from './redact.js';
import { findTool, mayUse, noSuchTool, objectionTo, resolveTool, type Target } from './resolve-tool.js';
import { saveState, secretsIn } from './save-state.js';
import type { ServedTool } from './tool-table.js';

/** In characters of JSON. Files go by asset. */
export const MAX_INPUT_LENGTH = 32_000_000;

/**
 * The one way to a tool, for every caller:
 * log → resolve and authorise → validate → approve → recheck → assets in → run → state → artifacts → redact → log.
 * Nothing is ever sent to a plugin twice.
 */
export class Call {
  readonly #parts: Parts;
  readonly #name: string;
  readonly #caller: Caller;
  readonly #scope = new Scope();
  #masker: Masker | undefined;
  #row: OpenCall | undefined;

  constructor(parts: Parts, name: string, caller: Caller) {
    this.#parts = parts;
    this.#name = name;
    this.#caller = caller;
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
    result = redact(result, this.#masker, this.#caller);
    try {
      (this.#row ?? this.#openRow(undefined, 'null')).close(result);
    } catch (error) {
      report(error);
    }
    return result;
  }

  /** Until the plugin's secrets are known nothing can be masked, so a call that fails before then logs no input. */
  async #admit(given: unknown): Promise<ToolResult> {
    const { registry, configurations, fleet, inFlight, turns } = this.#parts;
    const caller = this.#caller;
    const found = registry.findByTool(this.#name);
    if (!found || !mayUse(caller, found.instance)) throw noSuchTool(this.#name);
    const target = { ...found, name: this.#name };
    const { json, input: sent } = snapshot(given);
    const { masker, obstacle } = await configurations.of(target.instance);
    this.#masker = masker;
    const shown = masker.json(sent);
    this.#row = this.#openRow(target, shown === sent ? json : stringifyJson(shown));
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
    if (isAsked) await this.#ask(served, shown, this.#row);
    else if (caller.role !== 'owner' && served.tool.effects !== 'none') this.#row.markAlwaysAllowed();

    const takesTurns = isScript && target.instance.plugin.settings.fields.some(({ type }) => type === 'secret');
    const turn = takesTurns ? await turns.take(target.instance.id, caller.signal) : undefined;
    if (turn) this.#scope.defer(turn.end);
    const run = await fleet.enter(target.instance.id, caller.signal);
    this.#scope.defer(() => run.leave());
    this.#masker = run.config.masker;
    const instance = registry.get(target.instance.id);
    const current = this.#recheck(served, { ...target, instance }, run, isAsked);
    const checked = current === served ? input : await this.#check(current, instance, sent);

    caller.signal?.throwIfAborted();
    if (!current.tool.readOnly) this.#row.secure();
    const denialBefore = run.notes.denial;
    const call: RemoteCall = {
      tool: current.tool.localName,
      input: checked,
      exactNumbers: caller.exactNumbers,
      timeoutMs: current.timeoutMs,
      scope: this.#scope,
      onProgress: this.#progress(),
      placeFiles,
      keepTurn: turn?.renew,
    };
    const reply = await run.plugin.call(call, caller.signal);
    fleet.noteOutcome(run, instance, reply.result);
    const result = reply.state || reply.artifacts ? await this.#settle(reply, run, current, turn?.end) : reply.result;
    return result.ok ? result : { ok: false, error: run.explain(result.error, denialBefore) };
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
  async #settle(
    { result, state, artifacts, arrival }: RemoteReply,
    run: Run,
    { tool }: ServedTool,
    endTurn?: () => void,
  ): Promise<ToolResult> {
    const { context, secrets, assets, log } = this.#parts;
    try {
      if (state) {
        this.#masker = maskerWith(run.config, secretsIn(state, run.config));
        await saveState(state, run.config, { database: context.database, secrets });
      }
      endTurn?.();
      if (!result.ok || !artifacts?.length) return result;
      await arrival;
      const dir = context.workspace.makeFolder('artifacts');
      this.#scope.defer(() => removeFolder(dir));
      const { takeArtifacts } = await import('../assets/files-out.js');
      const named = artifacts.map((artifact) => ({
        ...artifact,
        name: this.#masker?.text(artifact.name) ?? artifact.name,
      }));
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
      };
      return await takeArtifacts(named, result.data, intake);
    } catch (error) {
      if (this.#caller.signal?.aborted) throw this.#caller.signal.reason;
      if (result.ok) return toFailure(error);
      log.add(tool.instance, 'error', this.#masker?.text(messageOf(error)) ?? '');
      return result;
    }
  }

  #progress(): ((progress: Progress) => void) | undefined {
    const { onProgress } = this.#caller;
    const { events } = this.#parts.context;
    if (!onProgress && !events.isHeard('progress')) return undefined;
    return (reported) => {
      const progress = this.#masker?.json(reported) ?? reported;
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

function maskerWith(config: Configuration, more: string[]): Masker {
  return more.length === 0 ? config.masker : createMasker([...Object.values(config.secrets), ...more]);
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
