import { mkdtempSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Artifact,
  failure,
  formatBytes,
  type Launch,
  type OfferedTool,
  PlugyardError,
  type Progress,
  type Reply,
  type RuntimeCall,
  Scope,
  systemClock,
  type ToolFailure,
  withoutExactNumbers,
} from '@plugyard/core';
import { type Assignment, MAX_ASSET_BYTES, removeFolder } from '@plugyard/host/remote';
import { LinkLost } from '../wire/link.js';
import type { Order, RunNote, WorkerJobMessage } from '../wire/messages.js';
import { sendTree } from '../wire/trees.js';
import type { Claim } from './tickets.js';

/** The worker enforces a tool's timeout. One that overstays it by this much is taken for lost. */
const OVERTIME_MS = 60_000;
/** The reply to a cancel says whether the script is winding up, and so may still have state to hand back. */
const CANCEL_REPLY_MS = 3000;

export interface JobParts extends Claim {
  launch: Launch;
  assignment: Assignment;
  run: string;
  signal: AbortSignal;
  onNote: (note: RunNote) => void;
}

/** The pool's side of one conversation with a worker. It rejects with `LinkLost` if the worker goes. */
export class Job {
  /** From here on the tool may have run. Before, it certainly has not. */
  hasBegun = false;
  hasGivenState = false;
  readonly #parts: JobParts;
  readonly #scope = new Scope();
  #awaiting: 'reply' | 'wound-up' | undefined;
  #cancelHangUp: (() => void) | undefined;

  constructor(parts: JobParts) {
    const { link, signal } = parts;
    this.#parts = parts;
    const cancel = (): void => {
      if (!this.#awaiting) link.close();
      if (this.#awaiting !== 'reply') return;
      link.post({ type: 'cancel' });
      this.#hangUpAfter(CANCEL_REPLY_MS);
    };
    this.#scope.defer(() => link.close());
    this.#scope.defer(() => this.#cancelHangUp?.());
    this.#scope.defer(() => signal.removeEventListener('abort', cancel));
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();
  }

  get workerName(): string {
    return this.#parts.workerName;
  }

  async list(): Promise<OfferedTool[]> {
    try {
      await this.#order('list');
      return (await this.#until('tools')).tools;
    } finally {
      await this.#scope.close();
    }
  }

  /** A call that can be repeated fails whole if its files are lost, unless it has state to save, which cannot wait. */
  async call(call: RuntimeCall, isRepeatable: boolean): Promise<Reply> {
    try {
      await this.#order('call');
      await this.#until('ready');
      const { reply: sent, isWindingUp } = await this.#run(call);
      if (isWindingUp) return { result: sent.result, windUp: this.#followWindUp(call) };
      // A renewed token is saved now, since the files may take long, or be lost.
      if (sent.state) this.#takeState(sent.state, call);
      const reply = this.#withLocalPaths(call.exactNumbers ? sent : withoutExactNumbers(sent), call);
      const received = await this.#receiveFiles(reply).catch((error: unknown): Reply => {
        if (!(error instanceof LinkLost) || this.#parts.signal.aborted || (isRepeatable && !reply.state)) throw error;
        return { result: filesLost(this.workerName) };
      });
      await this.#scope.close();
      return received;
    } catch (error) {
      await this.#scope.close();
      throw error;
    }
  }

  #order(task: Order['task']): Promise<void> {
    const { link, run, assignment } = this.#parts;
    return link.send({ type: 'order', run, assignment, task });
  }

  async #run(call: RuntimeCall): Promise<{ reply: Reply; isWindingUp?: boolean }> {
    const { link, signal } = this.#parts;
    const { tool, timeoutMs, maxTimeoutMs, trace, placeFiles } = call;
    let { input } = call;
    let filesRoot: string | undefined;
    if (placeFiles) {
      filesRoot = this.#makeFolder(call);
      input = await placeFiles(filesRoot);
      await sendTree(link, filesRoot);
    }
    signal.throwIfAborted();
    link.closed.throwIfAborted();
    this.hasBegun = true;
    this.#awaiting = 'reply';
    this.#hangUpAfter(timeoutMs + OVERTIME_MS);
    await link.send({ type: 'go', tool, input, timeoutMs, maxTimeoutMs, trace, filesRoot });
    const answer = await this.#until('reply', call);
    this.#awaiting = answer.isWindingUp ? 'wound-up' : undefined;
    this.#cancelHangUp?.();
    return answer;
  }

  /** The worker enforces the cap on a call that progress extends. */
  #takeProgress(progress: Progress, call: RuntimeCall | undefined): void {
    if (call?.maxTimeoutMs && !this.#parts.signal.aborted) this.#hangUpAfter(call.timeoutMs + OVERTIME_MS);
    call?.onProgress?.(progress);
  }

  /** Takes the state that a script hands over after its call was cancelled or timed out. */
  async #followWindUp(call: RuntimeCall): Promise<void> {
    this.#hangUpAfter(OVERTIME_MS);
    // The caller has its reply, so the loss of the worker is nobody's error.
    await this.#until('wound-up', call).catch(() => {});
    await this.#scope.close();
  }

  /** Every path in a reply is replaced by one of ours, so that a worker cannot name a file of this machine. */
  #withLocalPaths(reply: Reply, call: RuntimeCall): Reply {
    if (!reply.artifacts) return reply;
    const dir = this.#makeFolder(call);
    const artifacts = reply.artifacts.map(
      (artifact, index): Artifact =>
        'path' in artifact.source ? { ...artifact, source: { path: join(dir, String(index)) } } : artifact,
    );
    return { ...reply, artifacts };
  }

  async #receiveFiles(reply: Reply): Promise<Reply> {
    for (const { source } of reply.artifacts ?? [])
      if ('path' in source) await writeFile(source.path, bounded(this.#parts.link.receiveFile()));
    return reply;
  }

  #takeState(state: Record<string, string>, call: RuntimeCall | undefined): void {
    this.hasGivenState = true;
    call?.onState?.(state);
  }

  /** Serves what the worker asks and tells on the way to a message of this type. */
  async #until<Type extends WorkerJobMessage['type']>(
    type: Type,
    call?: RuntimeCall,
  ): Promise<WorkerJobMessage & { type: Type }> {
    const { link, launch, onNote } = this.#parts;
    for (;;) {
      const message = await link.receive();
      if (message.type === type) return message as WorkerJobMessage & { type: Type };
      if (message.type === 'note') onNote(message.note);
      else if (message.type === 'progress') this.#takeProgress(message.progress, call);
      else if (message.type === 'state') this.#takeState(message.state, call);
      else if (message.type === 'need-package') await sendTree(link, launch.packageDir);
      else if (message.type === 'failed')
        throw PlugyardError.from({ ...message.error, message: `On ${this.workerName}: ${message.error.message}` });
      else throw new LinkLost('it sent a message out of turn');
    }
  }

  #makeFolder({ scope }: RuntimeCall): string {
    const dir = mkdtempSync(join(this.#parts.launch.scratchDir, 'files-'));
    scope.defer(() => removeFolder(dir));
    return dir;
  }

  #hangUpAfter(delayMs: number): void {
    this.#cancelHangUp?.();
    this.#cancelHangUp = systemClock.after(delayMs, () => this.#parts.link.close());
  }
}

function filesLost(workerName: string): ToolFailure {
  const message = `The tool ran, but the worker ${workerName} was lost before its files had arrived.`;
  return failure('DOWNLOAD_FAILED', message, 'Whatever else the call did has taken effect.');
}

async function* bounded(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > MAX_ASSET_BYTES)
      throw new PlugyardError('LIMIT_EXCEEDED', `The tool made a file of more than ${formatBytes(MAX_ASSET_BYTES)}.`);
    yield chunk;
  }
}
