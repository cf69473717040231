import { EventEmitter, once } from 'node:events';
import { type Call, type Line, messageOf, type Switchboard } from 'channel-kit';
import type { WebSocket } from 'ws';
import { type Pages, tell } from './pages.js';
import type { PageEvent } from './protocol.js';

const RING_MS = 45_000;

type State =
  | { name: 'idle' }
  | { name: 'ringing'; reason: string; settle(page: WebSocket | 'declined'): void }
  | { name: 'connecting'; page: WebSocket; hasLeft: boolean }
  | { name: 'talking'; page: WebSocket; call: Call };

/** Calls between the pages and the agent, one at a time. */
export class Phone {
  readonly #switchboard: Switchboard;
  readonly #pages: Pages;
  readonly #ownerId: string;
  readonly #playback = new EventEmitter();
  #speechCount = 0;
  #state: State = { name: 'idle' };

  constructor(switchboard: Switchboard, pages: Pages, ownerId: string) {
    this.#switchboard = switchboard;
    this.#pages = pages;
    this.#ownerId = ownerId;
  }

  attach(page: WebSocket): void {
    if (this.#state.name === 'ringing') tell(page, { type: 'ring', reason: this.#state.reason });
    page.on('close', () => this.#leave(page));
    page.on('message', (data: Buffer, isBinary) => {
      if (isBinary) this.#callOf(page)?.hear(data);
      else this.#handle(page, data.toString() as PageEvent);
    });
  }

  /** Rings every open page. The host takes a result that begins with "answered" for success. */
  async ring(reason: string, signal: AbortSignal): Promise<string> {
    if (this.#switchboard.problem) return `failed: ${this.#switchboard.problem}`;
    if (this.#state.name !== 'idle') return 'busy: the owner is on another call.';
    if (this.#pages.areAllClosed) return 'no_answer: the chat page is not open anywhere.';

    const picked = await new Promise<WebSocket | 'declined' | 'no_answer'>((settle) => {
      this.#state = { name: 'ringing', reason, settle };
      this.#pages.tell({ type: 'ring', reason });
      setTimeout(settle, RING_MS, 'no_answer');
      signal.addEventListener('abort', () => settle('no_answer'));
    });
    this.#state = { name: 'idle' };
    this.#pages.tell({ type: 'call-ended' }, typeof picked === 'string' ? undefined : picked);
    if (picked === 'declined') return 'declined: the owner does not want a call now. Send a message instead.';
    if (picked === 'no_answer') return 'no_answer: the owner did not pick up.';
    const problem = await this.#connect(picked, (line) => this.#switchboard.connect(line, reason));
    return problem ? `failed: ${problem}` : 'answered: the owner is on the call.';
  }

  #handle(page: WebSocket, event: PageEvent): void {
    const state = this.#state;
    switch (event) {
      case 'dial':
        if (state.name !== 'idle') return tell(page, { type: 'call-ended', problem: 'Another call is under way.' });
        return void this.#connect(page, (line) => this.#switchboard.answer(line, this.#ownerId));
      case 'answer':
        return state.name === 'ringing' ? state.settle(page) : tell(page, { type: 'call-ended' });
      case 'hang-up':
        return state.name === 'ringing' ? state.settle('declined') : this.#leave(page);
      case 'mute':
      case 'unmute':
        return this.#callOf(page)?.mute(event === 'mute');
      default:
        if (this.#callOf(page) && event.startsWith('played ')) this.#playback.emit(event);
    }
  }

  /** Returns what went wrong, if anything did. */
  async #connect(page: WebSocket, start: (line: Line) => Promise<Call>): Promise<string | undefined> {
    const connecting: State = { name: 'connecting', page, hasLeft: false };
    this.#state = connecting;
    try {
      const call = await start(this.#lineTo(page));
      this.#state = { name: 'talking', page, call };
      if (connecting.hasLeft) call.end();
      return undefined;
    } catch (error) {
      this.#finish(page, messageOf(error));
      return messageOf(error);
    }
  }

  #lineTo(page: WebSocket): Line {
    return {
      cancelsEcho: true,
      play: async (speech, signal) => {
        const id = ++this.#speechCount;
        try {
          for await (const pcm of speech) page.send(pcm);
          tell(page, { type: 'speech-end', id });
          await once(this.#playback, `played ${id}`, { signal });
        } catch (error) {
          tell(page, { type: 'speech-cut' });
          throw error;
        }
      },
      show: (view) => tell(page, { type: 'call', ...view }),
      close: (outcome) => this.#finish(page, outcome === 'completed' ? undefined : `The call ${outcome}`),
    };
  }

  #leave(page: WebSocket): void {
    if (this.#state.name === 'connecting' && this.#state.page === page) this.#state.hasLeft = true;
    this.#callOf(page)?.end();
  }

  #finish(page: WebSocket, problem?: string): void {
    this.#state = { name: 'idle' };
    tell(page, { type: 'call-ended', problem });
  }

  #callOf(page: WebSocket): Call | undefined {
    return this.#state.name === 'talking' && this.#state.page === page ? this.#state.call : undefined;
  }
}
