import {
  abortWith,
  type ApprovalDecision,
  type ApprovalRequest,
  type Approver,
  deferred,
  type OwnerAnswer,
  type OwnerQuestion,
  type OwnerTurn,
  systemClock,
  toErrorInfo,
  type TurnResult,
  untilAborted,
} from '@plugyard/core';
import { listCommands, runCommand } from './commands.js';
import { Memory } from './memory.js';
import { type Command, describeError, HOW_TO_APPROVE, readCommand, readDecision } from './phrases.js';
import { type Outcome, type Prompt, Prompts } from './prompts.js';
import { approvalPrompt, dialogPrompt, NO_LONGER_ASKED, questionPrompt } from './questions.js';
import type { CommandChat, ConversationOptions, Extras, Message, Receipt, Sender } from './types.js';

const MAX_QUEUED_MESSAGES = 1000;
const OWNER: Sender = { id: 'owner', isOwner: true, hasTools: true };

interface Job extends Message {
  sender: Sender;
  command: Command | undefined;
  receipt: Receipt | undefined;
  stopping: AbortController;
  done: () => void;
}

/** One chat with an agent, whatever carries it. Messages run in order; answers and `/stop` do not queue. */
export class Conversation {
  readonly #options: ConversationOptions;
  readonly #memory: Memory;
  readonly #prompts: Prompts;
  /** The first is running. */
  #jobs: Job[] = [];
  /** For the turns that did not come as messages. */
  readonly #outsideTurns = new Set<AbortController>();
  readonly #closing = new AbortController();
  #lastTurn: Promise<unknown> = Promise.resolve();
  #dialogQuestion: AbortController | undefined;

  constructor(options: ConversationOptions) {
    this.#options = options;
    this.#memory = new Memory(options);
    this.#prompts = new Prompts(options, this.#memory, options.clock ?? systemClock);
  }

  /** Whether the owner's next message may be a secret, which a terminal should not echo. */
  get wantsSecret(): boolean {
    return this.#prompts.wantsSecret;
  }

  /** Resolves when the message is dealt with, and never rejects. Pass the next message without waiting for it. */
  async receive(message: Message): Promise<void> {
    const { sender = OWNER } = message;
    const command = readCommand(message.text);
    if (command?.name === 'stop') return this.#stop(sender);
    if (sender.isOwner && this.#isKnown(command)) {
      this.#dialogQuestion?.abort();
      this.#prompts.expectNoLateAnswer();
    } else if (sender.isOwner) {
      if (this.answer(message)) return;
      if (this.#prompts.showsApproval) return this.enqueue(this.#duringApproval(message));
    }
    return this.enqueue(message);
  }

  /** Like `receive`, for a message that answers no prompt, such as one that was queued before a restart. */
  async enqueue(message: Message): Promise<void> {
    if (this.#jobs.length >= MAX_QUEUED_MESSAGES) {
      return this.#options.say('Too many messages are waiting, so I skipped this one. /stop clears them.', 'notice');
    }
    const { sender = OWNER } = message;
    const command = readCommand(message.text);
    // What follows a command may be typed ahead for a question that the command has yet to ask.
    const mayBeAnswer = sender.isOwner && (this.wantsSecret || this.#jobs.some((job) => job.command));
    const receipt = message.keep?.(command !== undefined || mayBeAnswer);
    const { promise, resolve: done } = deferred();
    const job = { ...message, sender, command, receipt, done, stopping: new AbortController() };
    if (this.#jobs.push(job) === 1) void this.#work();
    return promise;
  }

  /** Takes a message of the owner's if it answers a prompt of this chat, and says whether it did. */
  answer({ text, writtenAt, load }: Message): boolean {
    if (!load) return this.#prompts.take(text, writtenAt);
    if (!this.wantsSecret) return false;
    // A caption, a screenshot or a voice note may hold the secret, and a turn would show it to the model.
    this.#options.say('I did not open that, in case it holds the secret. Send your answer as plain text.', 'notice');
    return true;
  }

  /** Runs a turn on this chat's history, after the one that is running. It says nothing in the chat. */
  async runTurn(turn: OwnerTurn, hasTools = true): Promise<TurnResult> {
    const stopping = new AbortController();
    const unlink = abortWith(stopping, turn.signal);
    this.#outsideTurns.add(stopping);
    try {
      return await this.#takeTurn({ ...turn, signal: stopping.signal }, { isOwner: true, hasTools });
    } finally {
      this.#outsideTurns.delete(stopping);
      unlink();
    }
  }

  /** `undefined` when this chat gave no answer. `signal` withdraws the prompt. */
  async askApproval(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalDecision | undefined> {
    const closingNotes = { expired: NO_LONGER_ASKED, withdrawn: NO_LONGER_ASKED };
    const outcome = await this.#prompts.ask({ ...approvalPrompt(request, this.#options.id), closingNotes }, signal);
    return outcome.status === 'answered' ? outcome.answer : undefined;
  }

  /** `signal` withdraws the question. */
  async askQuestion(question: OwnerQuestion, signal: AbortSignal): Promise<OwnerAnswer> {
    const outcome = await this.#askDuringJob(questionPrompt(question), signal);
    if (outcome.status === 'answered') return outcome.answer;
    return { status: outcome.status === 'withdrawn' ? 'cancelled' : outcome.status };
  }

  /** For when no reply can reach the chat's open approvals any more. */
  dropApprovals(): void {
    this.#prompts.endAll('approval');
  }

  /** Ends all work silently. Receipts stay open, so that the next start knows what was left. */
  async close(): Promise<void> {
    this.#closing.abort();
    this.#prompts.endAll();
    for (const job of this.#jobs) job.receipt = undefined;
    this.#abortWork(OWNER);
    await this.#lastTurn;
  }

  #isKnown(command: Command | undefined): boolean {
    return command !== undefined && listCommands(this.#options).some(({ name }) => name === command.name);
  }

  /** A voice note is transcribed at once, since it may be the answer. After any other message, say how to answer. */
  #duringApproval(message: Message): Message {
    const { text, load, writtenAt = Infinity } = message;
    const remind = (): void => {
      if (this.#prompts.showsApproval) this.#options.say(`I still need your answer. ${HOW_TO_APPROVE}`, 'notice');
    };
    if (!load || text.trim()) {
      remind();
      return message;
    }
    const spokenAt = Math.min(writtenAt, (this.#options.clock ?? systemClock).now());
    const loading = load(this.#closing.signal).then((extras): Extras => {
      const decision = extras.attachments.length === 0 && readDecision(extras.transcripts.join(' '));
      // A misheard word must not allow a tool for good.
      if (decision && this.#prompts.take(decision === 'deny' ? '2' : '1', spokenAt))
        return { ...extras, transcripts: [] };
      remind();
      return extras;
    });
    loading.catch(remind);
    return { ...message, load: (signal) => untilAborted(loading, signal) };
  }

  #stop(sender: Sender): void {
    const count = this.#abortWork(sender);
    if (sender.isOwner) this.#prompts.expectNoLateAnswer();
    const rest = count > 1 ? `, and skipped ${count - 1} more that waited` : '';
    this.#options.say(count === 0 ? 'There is nothing to stop.' : `Stopped${rest}.`, 'notice');
  }

  /** The owner ends everyone's work, and a member their own. Returns how much that was. */
  #abortWork({ id, isOwner }: Sender): number {
    const jobs = this.#jobs.filter((job) => isOwner || job.sender.id === id);
    const work = [...jobs.map((job) => job.stopping), ...(isOwner ? this.#outsideTurns : [])];
    const live = work.filter(({ signal }) => !signal.aborted);
    for (const job of jobs) job.receipt?.finish();
    for (const stopping of live) stopping.abort();
    return live.length;
  }

  async #work(): Promise<void> {
    for (let job = this.#jobs[0]; job; job = this.#jobs[0]) {
      const { signal } = job.stopping;
      try {
        signal.throwIfAborted();
        await job.receipt?.start();
        signal.throwIfAborted();
        await (job.command ? this.#runCommand(job.command, job) : this.#reply(job));
      } catch (error) {
        if (!signal.aborted) this.#options.say(describeError(toErrorInfo(error)), 'notice');
      }
      job.receipt?.finish();
      job.done();
      this.#jobs.shift();
    }
  }

  async #reply({ text, sender, load, stopping: { signal } }: Job): Promise<void> {
    const options = this.#options;
    const idle = options.onBusy?.();
    try {
      const { transcripts = [], attachments = [], problems = [] } = (await load?.(signal)) ?? {};
      signal.throwIfAborted();
      for (const problem of problems) options.say(problem, 'notice');
      const said = [text, ...transcripts].filter((part) => part.trim());
      if (said.length === 0 && attachments.length === 0) return;
      const speaker = options.isGroup ? `${sender.name ?? sender.id} (${sender.isOwner ? 'owner' : 'member'}): ` : '';
      const words = speaker + [...said, ...problems.map((problem) => `[${problem}]`)].join('\n');
      const turn = { text: words, attachments, signal, onEvent: options.onEvent, approver: this.#approver(sender) };
      const result = await this.#takeTurn(turn, sender);
      if (result.text.trim() && !signal.aborted) options.say(result.text, 'reply');
      if (result.assets.length > 0) options.sendAssets?.(result.assets);
      if (signal.aborted) return;
      if (result.error) options.say(describeError(result.error), 'notice');
      else if (!result.text.trim() && result.assets.length === 0) options.say('I have nothing to add.', 'notice');
    } finally {
      idle?.();
    }
  }

  #takeTurn(
    { approver, ...turn }: OwnerTurn,
    { isOwner, hasTools }: Pick<Sender, 'isOwner' | 'hasTools'>,
  ): Promise<TurnResult> {
    const { id, agent } = this.#options;
    const result = this.#lastTurn
      .then(() => {
        turn.signal.throwIfAborted();
        const caller = {
          role: 'agent',
          id: `chat:${id}`,
          name: id,
          forOwner: isOwner,
          readOnly: this.#memory.has('plan'),
          approver,
        } as const;
        return agent.runTurn({ ...turn, chatId: id, ...(hasTools && { caller }) });
      })
      .catch((error: unknown): TurnResult => ({ text: '', assets: [], error: toErrorInfo(error) }));
    this.#lastTurn = result.then(() => undefined);
    return result;
  }

  #approver(sender: Sender): Approver | undefined {
    const approver = this.#options.approverFor?.(sender) ?? 'chat';
    if (approver !== 'chat') return approver === 'host' ? undefined : approver;
    return {
      ask: async (request, signal) => {
        const outcome = await this.#askDuringJob(approvalPrompt(request, this.#options.id), signal);
        return outcome.status === 'answered' ? outcome.answer : 'deny';
      },
    };
  }

  #askDuringJob<T>(prompt: Prompt<T>, signal: AbortSignal): Promise<Outcome<T>> {
    return this.#prompts.ask({ ...prompt, messageId: this.#jobs[0]?.id }, signal);
  }

  #runCommand(command: Command, { sender, stopping: { signal } }: Job): Promise<void> {
    const chat: CommandChat = {
      signal,
      say: (markdown) => this.#options.say(markdown, 'notice'),
      ask: (markdown, { secret = true, signal: withdrawn } = {}) =>
        this.#askInDialog(markdown, secret, withdrawn ? AbortSignal.any([signal, withdrawn]) : signal),
    };
    return untilAborted(runCommand(command, { options: this.#options, memory: this.#memory, sender, chat }), signal);
  }

  async #askInDialog(markdown: string, isSecret: boolean, signal: AbortSignal): Promise<string | undefined> {
    if (signal.aborted) return undefined;
    const queued = this.#jobs.slice(1).filter(({ sender, stopping }) => sender.isOwner && !stopping.signal.aborted);
    const nextCommand = queued.findIndex(({ command }) => this.#isKnown(command));
    const typedAhead = (nextCommand < 0 ? queued : queued.slice(0, nextCommand)).filter(
      ({ load }) => isSecret || !load,
    );
    this.#discard(typedAhead);
    if (nextCommand >= 0) {
      if (typedAhead.length > 0) this.#options.say('I skipped what you wrote between the two commands.', 'notice');
      return undefined;
    }
    const question = new AbortController();
    const unlink = abortWith(question, signal);
    this.#dialogQuestion = question;
    const asked = this.#askDuringJob(dialogPrompt(markdown, isSecret), question.signal);
    if (typedAhead.length > 0) this.#prompts.refuseAsEarly();
    const outcome = await asked;
    unlink();
    return outcome.status === 'answered' ? outcome.answer : undefined;
  }

  #discard(jobs: Job[]): void {
    this.#jobs = this.#jobs.filter((job) => !jobs.includes(job));
    for (const { receipt, done } of jobs) {
      receipt?.finish();
      done();
    }
  }
}
