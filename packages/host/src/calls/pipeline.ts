import {
  abortWith,
  type Caller,
  copyJson,
  failure,
  type Json,
  type JsonObject,
  parseTool,
  PlugyardError,
  type Progress,
  type Reply,
  type RuntimeCall,
  Scope,
  toFailure,
  type ToolResult,
} from '@plugyard/core';
import { planFilesIn } from '../assets/files-in.js';
import type { AssetLibrary } from '../assets/library.js';
import type { Catalog } from '../catalog/catalog.js';
import { jsonDigest } from '../catalog/json-digest.js';
import type { ServedTool } from '../catalog/tool-table.js';
import type { Configurations } from '../instances/configuration.js';
import type { Instance } from '../instances/instance.js';
import { needsApproval, switchTools } from '../instances/tool-choices.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Run } from '../lifecycle/run.js';
import type { CallLog, OpenCall } from '../log/call-log.js';
import { type Events, guarded } from '../log/events.js';
import type { Questions } from '../questions/questions.js';
import { Masks } from '../settings/masks.js';
import { removeFolder } from '../store/remove-folder.js';
import type { Workspace } from '../store/workspace.js';
import { type ApprovalDeps, askForApproval } from './approvals.js';
import { contextFor } from './call-context.js';
import { CallTrace, type Tracer } from './call-trace.js';
import type { InFlight } from './in-flight.js';
import type { InputChecks } from './input-checks.js';
import { noteReauthorize, type ReauthorizeDeps } from './reauthorize.js';
import { redact } from './redact.js';
import { Renewal, type RenewalDeps } from './renewal.js';
import { accessError, findTool, mayUse, noSuchTool, resolveTool, type Target } from './resolve-tool.js';
import { shareOf, type Shares } from './shares.js';
import { type Input, snapshot } from './snapshot.js';
import { timeLimits, withTimeoutAdvice } from './time-limits.js';

/** A call that has not waited has only just read the store, and its later looks need not ask for other processes' writes. */
const RECHECK_AFTER_MS = 1;

const NO_MASKS = new Masks([]);

/** Never rejects. With `workflowMasks`, the result's data is left unmasked, and the secrets in it are added to those. */
export type CallTool = (name: string, input: unknown, caller: Caller, workflowMasks?: Masks) => Promise<ToolResult>;

interface Deps extends ApprovalDeps, RenewalDeps, ReauthorizeDeps {
  configurations: Configurations;
  catalog: Catalog;
  lifecycle: Lifecycle;
  inFlight: InFlight;
  inputChecks: InputChecks;
  approvalShares: Shares;
  questions: Questions;
  assets: AssetLibrary;
  workspace: Workspace;
  callLog: CallLog;
  events: Events;
  tracer?: Tracer;
}

export function createPipeline(deps: Deps): CallTool {
  return (name, input, caller, workflowMasks) => new Call(deps, name, caller, workflowMasks).make(input);
}

/**
 * The one way to a tool, for every caller:
 * log → resolve and authorise → validate → approve → recheck → assets in → run → state → artifacts → redact → log.
 * It sends a call to its runtime once, and never retries.
 */
class Call {
  readonly #deps: Deps;
  readonly #name: string;
  readonly #caller: Caller;
  readonly #workflowMasks: Masks | undefined;
  readonly #scope = new Scope();
  readonly #trace: CallTrace;
  #masks = NO_MASKS;
  #renewal: Renewal | undefined;
  #fileNames: string[] = [];
  #row: OpenCall | undefined;

  constructor(deps: Deps, name: string, caller: Caller, workflowMasks?: Masks) {
    this.#deps = deps;
    this.#name = name;
    this.#caller = caller;
    this.#workflowMasks = workflowMasks;
    this.#trace = new CallTrace(deps.tracer, 'tools/call', caller);
  }

  async make(given: unknown): Promise<ToolResult> {
    const { report } = this.#deps;
    let result: ToolResult;
    try {
      result = await this.#admit(given);
    } catch (error) {
      const isCancelled = this.#caller.signal?.aborted && error === this.#caller.signal.reason;
      result = isCancelled ? failure('CANCELLED', 'The call was cancelled.') : toFailure(error);
    }
    this.#trace.end(result);
    await this.#scope.close().catch(report);
    const { shown, logged } = redact(result, {
      masks: this.#masks,
      role: this.#caller.role,
      fileNames: this.#fileNames,
      screen: this.#renewal?.screenFailure,
      workflowMasks: this.#workflowMasks,
    });
    try {
      (this.#row ?? this.#openRow(undefined, null)).close(logged);
    } catch (error) {
      report(error);
    }
    return this.#caller.binaryAsAssets && shown.content ? this.#storeBinary(shown) : shown;
  }

  /** The tool has run, so if its files cannot be stored, they stay in the result. */
  async #storeBinary(result: ToolResult): Promise<ToolResult> {
    try {
      const { storeBinaryBlocks } = await import('../assets/binary-blocks.js');
      return await storeBinaryBlocks(result, { origin: this.#name, createdBy: this.#caller.id }, this.#deps);
    } catch (error) {
      this.#deps.report(error);
      return result;
    }
  }

  /** Until the plugin's secrets are known nothing can be masked, so a call that fails before then logs no input. */
  async #admit(given: unknown): Promise<ToolResult> {
    const { registry, configurations, lifecycle, inFlight } = this.#deps;
    const caller = this.#caller;
    const found = registry.findByTool(this.#name);
    if (!found || !mayUse(caller, found.instance)) throw noSuchTool(this.#name);
    const target = { name: this.#name, ...found };
    const sent = snapshot(given);
    const { masks, limits, blocker } = await configurations.of(target.instance);
    this.#maskWith(masks, sent.value);
    this.#row = this.#openRow(target, masks.log.json(sent.value));
    if (blocker) {
      // Another process may have turned it off, and its run in this process must then stop too.
      if (lifecycle.runOf(target.instance.id)) await lifecycle.sync(target.instance.id);
      throw blocker;
    }
    this.#scope.defer(inFlight.admit(target.instance.id));

    const served = await resolveTool(target, this.#deps, caller.signal);
    this.#trace.resolved(target.instance.id, served.tool.name);
    const input = await this.#check(served, target.instance, sent);
    const { perCall } = target.instance.package.traits;
    const placeFiles = perCall ? planFilesIn(served.schema(), input, this.#deps.assets, caller) : undefined;
    const isAsked = caller.role !== 'owner' && needsApproval(target.instance, served);
    if (isAsked) await this.#ask(served, sent, this.#row);
    else if (caller.role !== 'owner' && served.tool.effects !== 'none') this.#row.markAlwaysAllowed();

    const renewal = perCall ? new Renewal(this.#deps, target.instance, sent.value) : undefined;
    this.#renewal = renewal;
    if (renewal) {
      this.#scope.defer(() => renewal.close());
      await renewal.lock(caller.signal, this.#progress());
    }
    // Whoever held the lock may have renewed the credentials a moment ago.
    const run = await lifecycle.enter(target.instance.id, caller.signal, renewal ? 0 : RECHECK_AFTER_MS);
    this.#scope.defer(() => run.leave());
    if (caller.presence) run.keepFor(caller.presence);
    this.#maskWith(run.config.masks, sent.value);
    renewal?.attach(run);
    const instance = registry.get(target.instance.id, RECHECK_AFTER_MS);
    const current = this.#recheck(served, { ...target, instance }, run, isAsked);
    const checked = current === served ? input : await this.#check(current, instance, sent);

    caller.signal?.throwIfAborted();
    if (!current.tool.readOnly) this.#row.flush();
    const explain = run.watchCall(checked);
    const { timeoutMs, maxTimeoutMs } = timeLimits({ instance, limits }, current.timeoutMs, current.tool.localName);
    const call: RuntimeCall = {
      tool: current.tool.localName,
      input: checked,
      exactNumbers: caller.exactNumbers,
      timeoutMs,
      maxTimeoutMs,
      context: contextFor(caller, run, this.#deps.questions),
      trace: this.#trace.sending(run.plugin, current.tool.localName),
      scope: this.#scope,
      onProgress: this.#progress(renewal?.screenProgress),
      onState: renewal?.onState,
      placeFiles,
    };
    const sentAt = performance.now();
    const replying = run.plugin.call(call, caller.signal);
    run.onCall?.({ tool: call.tool, caller, result: replying.then(({ result }) => result, toFailure) });
    const reply = await (run.gate?.during(caller, replying) ?? replying);
    this.#trace.replied(reply.result);
    lifecycle.noteOutcome(run, instance, reply.result, sentAt);
    const result = renewal
      ? noteReauthorize(this.#deps, run.config, reply, await this.#settle(reply, renewal, run, current))
      : reply.result;
    const hasAddresses = result._meta ?? result.content?.some(({ type }) => type.startsWith('resource'));
    return withTimeoutAdvice(explain(hasAddresses ? { ...result, instance: instance.id } : result), current.tool.name);
  }

  /** A workflow may hand this plugin the secrets of others, which must then be masked in its logs and errors too. */
  #maskWith(masks: Masks, input: JsonObject): void {
    this.#masks = masks;
    if (this.#workflowMasks) masks.add(this.#workflowMasks.foundIn(input, 'log'), { sparesData: true });
  }

  /** An "always" is remembered only for the code that the owner was asked about. */
  async #ask({ tool, packageFolder, claim }: ServedTool, sent: Input, row: OpenCall): Promise<void> {
    const { registry, approvalShares } = this.#deps;
    const caller = this.#caller;
    const { approvalPatienceMs: patienceMs } = caller;
    const request = { tool: parseTool(tool), input: copyJson(this.#masks.data.json(sent.value)), caller: caller.name };
    const inputLength = sent.length;
    const onAlways = (): void => {
      if (registry.find(tool.instance)?.package.folder === packageFolder) switchTools(this.#deps, [tool], 'allow');
    };
    const keyOf = (): string =>
      jsonDigest([shareOf(caller), tool.name, packageFolder, claim?.digest ?? '', sent.value]);
    const impatient =
      patienceMs === undefined ? undefined : { key: keyOf(), caller, patienceMs, inputLength, onAlways };
    const release = approvalShares.take(caller, inputLength);
    if ((await askForApproval(this.#deps, request, caller, row, impatient).finally(release)) === 'always') onAlways();
  }

  async #check(served: ServedTool, instance: Instance, input: Input): Promise<JsonObject> {
    const forbidden = accessError(served, instance, this.#caller);
    if (forbidden) throw forbidden;
    return this.#deps.inputChecks.check(served, input, this.#caller);
  }

  /** While the call waited for the owner, a lock or a start, the plugin may have been updated or the tool switched off. */
  #recheck(before: ServedTool, target: Target, run: Run, wasAsked: boolean): ServedTool {
    const { instance } = target;
    const now = findTool(target, run.offer.current?.table);
    const needsAsking = this.#caller.role !== 'owner' && needsApproval(instance, now);
    const isOtherVersion = now.packageFolder !== before.packageFolder || (now.isChanged && !before.isChanged);
    if (needsAsking && (!wasAsked || isOtherVersion)) {
      throw new PlugyardError('APPROVAL_DENIED', `Not run: ${instance.id} changed while the call was waiting.`, {
        hint: 'Call it again.',
      });
    }
    const forbidden = accessError(now, instance, this.#caller);
    if (forbidden) throw forbidden;
    return now;
  }

  /** State is saved first, and on a failure too: the old token may be spent, and a download can still fail. */
  async #settle(reply: Reply, renewal: Renewal, run: Run, { tool }: ServedTool): Promise<ToolResult> {
    const { assets, workspace, closing } = this.#deps;
    const { result, artifacts } = reply;
    try {
      await renewal.settle(reply);
      if (!result.ok || !artifacts?.length) return result;
      const dir = workspace.makeFolder('artifacts');
      this.#scope.defer(() => removeFolder(dir));
      const { takeArtifacts } = await import('../assets/files-out.js');
      this.#fileNames = artifacts.map(({ name }) => name);
      const stop = new AbortController();
      this.#scope.defer(abortWith(stop, this.#caller.signal, closing));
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
    const { events, report } = this.#deps;
    if (!onProgress && !events.hasListener('progress')) return undefined;
    return (reported) => {
      const { message } = reported;
      const progress = message ? { ...reported, message: screen(this.#masks.message.text(message)) } : reported;
      if (onProgress) guarded(onProgress, report)(progress);
      events.emit({ type: 'progress', tool: this.#name, progress });
    };
  }

  #openRow(target: Target | undefined, input: Json): OpenCall {
    const tool =
      (target && this.#deps.catalog.toolsOf(target.instance)?.find(target.name, target.localName)?.tool.name) ??
      this.#name;
    return this.#deps.callLog.open({
      tool,
      instance: target?.instance.id,
      caller: this.#caller,
      input,
    });
  }
}
