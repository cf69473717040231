import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import {
  type Clock,
  deferred,
  failure,
  type JsonObject,
  type Launch,
  type PluginProcess,
  type Reply,
  type RuntimeCall,
  stringifyJson,
  toFailure,
  type ToolFailure,
  withDeadline,
} from '@plugyard/core';
import type { CallFolder } from './call-folder.js';
import { readStreamed, readWhole } from './reply/output.js';
import { readWellFormedState } from './reply/state.js';
import { failKeepingState, toReply } from './reply/to-reply.js';
import type { SlotSupply } from './slot-supply.js';
import { withStderr } from './stderr.js';

/** How long a streaming script may take to finish, once its cancel file exists. */
const CANCEL_GRACE_MS = 30_000;
/** The same, when it is the plugin's stop that ends the call. */
const STOP_GRACE_MS = 3000;

/** One call, from the queue to the removal of its folder. Its reply may come before its process has ended. */
export class ScriptCall {
  readonly #launch: Launch;
  readonly #request: RuntimeCall;
  readonly #clock: Clock;
  readonly #isStreaming: boolean;
  readonly #answer = deferred<Reply>();
  /** The first reason to end it early. */
  #interruption: ToolFailure | undefined;
  #running: { child: PluginProcess; folder: CallFolder } | undefined;
  #work = Promise.resolve();
  /** All that the script has handed over so far. */
  #state: Reply['state'];
  #cancelTimer: (() => void) | undefined;
  /** The folder goes when both the script and the caller are done with it; whichever is last removes it. */
  #finishedFolder: CallFolder | undefined;
  #isCallerDone = false;

  readonly reply = this.#answer.promise;

  constructor(launch: Launch, request: RuntimeCall, clock: Clock, signal: AbortSignal | undefined) {
    this.#launch = launch;
    this.#request = request;
    this.#clock = clock;
    this.#isStreaming = launch.plugin.tools.some(({ name, stream }) => stream && name === request.tool);
    request.scope.defer(() => {
      this.#isCallerDone = true;
      return this.#finishedFolder?.remove();
    });
    const cancel = (): void => this.#interrupt(failure('CANCELLED', `${request.tool} was cancelled.`));
    const stopListening = (): void => signal?.removeEventListener('abort', cancel);
    signal?.addEventListener('abort', cancel);
    this.reply.then(stopListening, stopListening);
    if (signal?.aborted) cancel();
  }

  /** Resolves when the call's processes have ended, and never rejects. */
  async run(slots: SlotSupply): Promise<void> {
    if (this.#interruption) return;
    this.#work = this.#runInSlot(slots).catch((error: unknown) => this.#resolve({ result: toFailure(error) }));
    await this.#work;
  }

  /** Ends the call, and waits for its processes. Only a script that may yet hand over state is given time for that. */
  async stop(): Promise<void> {
    const reason = failure('PLUGIN_STOPPED', `The plugin was stopped before ${this.#request.tool} had answered.`);
    if (this.#launch.plugin.settings.fields.length === 0) this.#kill(reason);
    else if (!this.#interruption) {
      this.#interrupt(reason);
      await withDeadline(this.#work, STOP_GRACE_MS, () => this.#kill(reason));
    }
    await this.#work;
  }

  async #runInSlot(slots: SlotSupply): Promise<void> {
    const { input, placeFiles } = this.#request;
    const slot = await slots.next();
    let reply: Reply | undefined;
    try {
      const placed = placeFiles ? await placeFiles(slot.folder.outputDir).catch(this.#answer.reject) : input;
      if (placed && !this.#interruption) reply = await this.#runScript(await slot.start(), slot.folder, placed);
    } finally {
      await slot.release();
      this.#finishedFolder = slot.folder;
      if (this.#isCallerDone) await slot.folder.remove();
    }
    if (reply) this.#resolve(reply);
  }

  async #runScript(child: PluginProcess, folder: CallFolder, input: JsonObject): Promise<Reply> {
    const { tool, timeoutMs, onProgress } = this.#request;
    const { locale } = this.#launch;
    const output = (this.#isStreaming ? readStreamed : readWhole)(child.stdout, {
      onAnswer: (answer) => this.#takeState(answer),
      onProgress: (progress) => this.#interruption || onProgress?.(progress),
      onTooLong: (tooLong) => this.#kill(tooLong),
    });
    this.#running = { child, folder };
    if (this.#interruption) void child.stop(0);
    else child.stdin.end(stringifyJson({ tool, input, locale }));

    this.#cancelTimer = this.#clock.after(timeoutMs, () => this.#interrupt(timedOut(tool, timeoutMs)));
    const [exit] = await Promise.all([child.exited, once(child.stdout, 'end')]).finally(() => this.#cancelTimer?.());
    this.#running = undefined;

    const reply = this.#interruption
      ? failKeepingState(this.#interruption, output)
      : toReply(output, { tool, exit, locale, outputDir: folder.outputDir, isStreaming: this.#isStreaming });
    return withStderr(reply, child.stderrTail());
  }

  #takeState(answer: JsonObject): void {
    const { state } = readWellFormedState(answer.state);
    if (!state) return;
    this.#state = { ...this.#state, ...state };
    this.#request.onState?.(state);
  }

  /** A streaming script gets the cancel file and a grace period, which the caller skips. Any other is killed. */
  #interrupt(reason: ToolFailure): void {
    if (this.#interruption) return;
    if (!this.#running || !this.#isStreaming) return this.#kill(reason);
    const { child, folder } = this.#running;
    this.#interruption = reason;
    this.#cancelTimer?.();
    this.#cancelTimer = this.#clock.after(CANCEL_GRACE_MS, () => this.#kill(reason));
    writeFile(folder.cancelFile, '', { flag: 'wx' }).catch(() => this.#kill(reason));
    this.#resolve(withStderr({ result: reason, windUp: this.#work }, child.stderrTail()));
  }

  #kill(reason: ToolFailure): void {
    this.#interruption ??= reason;
    if (this.#running) void this.#running.child.stop(0);
    else this.#resolve({ result: reason });
  }

  #resolve(reply: Reply): void {
    this.#answer.resolve(this.#state ? { ...reply, state: { ...this.#state, ...reply.state } } : reply);
  }
}

function timedOut(tool: string, timeoutMs: number): ToolFailure {
  return failure(
    'TIMED_OUT',
    `${tool} gave no answer in ${timeoutMs / 1000} s.`,
    'A slow tool can declare "timeout_seconds", and leave a large download to the host with "artifact.url".',
  );
}
