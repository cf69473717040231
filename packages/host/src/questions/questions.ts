import { randomBytes } from 'node:crypto';
import {
  type Answer,
  type Asker,
  abortWith,
  askLineByLine,
  type Caller,
  type Clock,
  deferred,
  type HostServices,
  misfitField,
  type PendingQuestion,
  PlugyardError,
  type Question,
  quote,
  untilAborted,
} from '@plugyard/core';
import type { Events } from '../log/events.js';

/** Past this, a new question gets no answer. */
export const MAX_QUESTIONS = 200;

/** The questions that calls are waiting on. A listener that names the event `question` counts as somebody to ask. */
export interface QuestionsApi {
  list(): Promise<PendingQuestion[]>;
  /** The first answer counts, and withdraws the question everywhere else. */
  answer(id: string, answer: Answer): Promise<PendingQuestion>;
}

export interface AskOptions {
  /** Whose call needs the answer. Its own `asker` goes before the host's `askOwner`. */
  caller?: Pick<Caller, 'name' | 'asker'>;
  /** Withdraws the question. */
  signal?: AbortSignal;
  timeoutMs?: number;
}

interface Deps {
  events: Events;
  clock: Clock;
  closing: AbortSignal;
  services?: HostServices;
}

/** Puts a question to the owner wherever they are, and keeps it for whoever else can answer. */
export class Questions {
  readonly #deps: Deps;
  readonly #pending = new Map<string, { question: PendingQuestion; settle: (answer: Answer) => void }>();

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** Resolves with undefined if there is nobody to ask, or nobody answers in time. Mask its text first. Never rejects. */
  async ask(asked: Question, { caller, signal, timeoutMs }: AskOptions = {}): Promise<Answer | undefined> {
    const { events, clock, closing } = this.#deps;
    if (this.#pending.size >= MAX_QUESTIONS) return undefined;
    const id = randomBytes(4).toString('hex');
    const question = { caller: caller?.name, ...asked, id, askedAt: new Date(clock.now()).toISOString() };
    const answered = deferred<Answer | undefined>();
    const over = new AbortController();
    const unlink = abortWith(over, signal, closing);
    const cancelTimer = timeoutMs === undefined ? undefined : clock.after(timeoutMs, () => over.abort());
    this.#pending.set(id, { question, settle: answered.resolve });
    events.emit({ type: 'question', question });
    void this.#askInTurn(question, caller?.asker, over.signal).then((answer) => {
      if (answer || !events.isAwaited('question')) answered.resolve(answer);
    });
    const answer = await untilAborted(answered.promise, over.signal).catch(() => undefined);
    this.#pending.delete(id);
    cancelTimer?.();
    unlink();
    over.abort();
    events.emit({ type: 'question-closed', id, action: answer?.action ?? 'withdrawn' });
    return answer;
  }

  readonly api: QuestionsApi = {
    list: async () => [...this.#pending.values()].map(({ question }) => structuredClone(question)),
    answer: async (id, { action, content }) => {
      const { question, settle } = this.#pending.get(id) ?? notWaiting(id);
      const misfit = action === 'accept' && question.schema && misfitField(question.schema, content ?? {});
      if (misfit) {
        throw new PlugyardError('INPUT_INVALID', `The field ${quote(misfit)} is missing, or does not fit the form.`, {
          hint: 'The question is still open.',
        });
      }
      this.#pending.delete(id);
      settle(action === 'accept' && content ? { action, content } : { action });
      return structuredClone(question);
    },
  };

  async #askInTurn(
    question: PendingQuestion,
    own: Asker | undefined,
    signal: AbortSignal,
  ): Promise<Answer | undefined> {
    const { services } = this.#deps;
    for (const asker of [own, services?.askOwner && askLineByLine(services.askOwner.bind(services))]) {
      const answer = signal.aborted ? undefined : await asker?.(question, signal).catch(() => undefined);
      if (answer) return answer;
    }
    return undefined;
  }
}

function notWaiting(id: string): never {
  throw new PlugyardError('NOT_FOUND', `No question ${quote(id)} is waiting.`, {
    hint: 'It may have been answered, or have expired.',
  });
}
