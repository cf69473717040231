import { type Approver, type Attachment, deferred, paragraphs, type RpcPeer, type TurnResult } from '@plugyard/core';
import type { Deps } from '../options.js';
import { CallApprovals, type Notify } from './approvals.js';
import { SPOKEN_TURN, speakTool, splitAnswer } from './wording.js';

const HOLD_AFTER_MS = 90_000;
const HOLD_EXTENSION_MS = 30_000;
const MAX_FILES = 4;
const STOPPED = 'I have stopped.';

/** One call that the host accepted or placed. */
export class Call {
  readonly peer: RpcPeer;
  readonly approvals: CallApprovals;
  readonly #deps: Deps;
  readonly #notify: Notify;
  readonly #unwatchFiles: () => void;
  /** Shared with the other calls, since work may outlive its call. */
  readonly #allWork: Set<AbortController>;
  readonly #work = new Set<AbortController>();
  #files: Attachment[] = [];
  /** Answers the open `ask`. */
  #speak: ((answer: string) => void) | undefined;
  #isOver = false;

  constructor(deps: Deps, callId: string, peer: RpcPeer, allWork: Set<AbortController>) {
    this.peer = peer;
    this.#deps = deps;
    this.#allWork = allWork;
    this.#notify = (method, params) => {
      if (!this.#isOver) peer.notify(`mercury/call/${method}`, { callId, ...params });
    };
    this.approvals = new CallApprovals(deps, this.#notify);
    this.#unwatchFiles = deps.channel.watchOwnerFiles((file) => {
      this.#files = [...this.#files, file].slice(-MAX_FILES);
      const what = file.mimeType.startsWith('image/') ? 'a photo' : 'a file';
      this.#notify('context', {
        text: `The owner posted ${what} in the chat (${file.name}). The assistant can see it.`,
      });
    });
  }

  /** Resolves to what is to be spoken. If that cannot be the turn's own answer, the answer goes to the chat. */
  ask(question: string): Promise<string> {
    this.#speak?.('I will put that answer in the chat.');
    const { promise, resolve } = deferred<string>();
    const speak = (answer: string): void => {
      cancelTimer();
      this.#speak = undefined;
      resolve(answer);
    };
    const hold = (): void => {
      if (this.approvals.isWaiting) cancelTimer = this.#deps.clock.after(HOLD_EXTENSION_MS, hold);
      else speak('This is taking a while. I will keep working and put the answer in the chat.');
    };
    let cancelTimer = this.#deps.clock.after(HOLD_AFTER_MS, hold);
    this.#speak = speak;
    void this.#runTurn(question).then((result) => this.#deliver(result, this.#speak === speak ? speak : undefined));
    return promise;
  }

  /** Whether any work was running. */
  stop(): boolean {
    const running = [...this.#work].filter(({ signal }) => !signal.aborted);
    this.#speak?.(STOPPED);
    for (const work of running) work.abort();
    this.approvals.denyAll();
    return running.length > 0;
  }

  /** Open approvals are denied. Other work continues, and finishes in the chat. */
  hangUp(): void {
    this.approvals.denyAll();
    this.#speak?.('The call has ended.');
    this.#unwatchFiles();
    this.#isOver = true;
  }

  async #runTurn(text: string): Promise<TurnResult> {
    const { channel } = this.#deps;
    const work = new AbortController();
    const approver: Approver = {
      ask: async (request, signal) =>
        this.#isOver ? ((await channel.askApproval(request, signal)) ?? 'deny') : this.approvals.ask(request, signal),
    };
    for (const set of [this.#work, this.#allWork]) set.add(work);
    const result = await channel.runOwnerTurn({
      text,
      attachments: this.#files,
      instructions: SPOKEN_TURN,
      approver,
      signal: work.signal,
      onEvent: (event) => {
        if (event.type === 'tool') this.#notify('progress', { activity: `using ${speakTool(event.tool)}` });
      },
    });
    for (const set of [this.#work, this.#allWork]) set.delete(work);
    return result;
  }

  #deliver({ text, assets, error }: TurnResult, speak: ((answer: string) => void) | undefined): void {
    const isStopped = error?.code === 'CANCELLED';
    const { spoken, written } = splitAnswer(isStopped ? '' : text);
    const answer = [spoken, !isStopped && error?.message].filter(Boolean).join(' ');
    const forChat = paragraphs(!speak && answer, written, error?.hint);
    const hasPost = forChat !== '' || assets.length > 0;
    if (hasPost) this.#deps.channel.tellOwner(forChat, assets);
    speak?.(isStopped ? STOPPED : answer || (hasPost ? 'I have put it in the chat.' : 'I have nothing to add.'));
  }
}
