import { once } from 'node:events';
import { clearScreenDown, createInterface, cursorTo, type Interface, moveCursor } from 'node:readline';
import { PassThrough } from 'node:stream';
import { bold, dim, lines } from '../terminal/layout.js';
import { stdout } from '../terminal/output.js';
import type { ChatState, Question } from './chat-state.js';

/** What is redrawn must fit the screen, so only the end of a very long unfinished line shows until it is complete. */
const MAX_UNFINISHED_ROWS = 8;

export async function screenChat(state: ChatState, signal: AbortSignal): Promise<void> {
  await new Screen(state).run(signal);
}

/** Finished lines scroll up as usual. Below them are the line being written, the status bar and the input. */
class Screen {
  readonly #state: ChatState;
  readonly #keys = new PassThrough();
  readonly #secretKeys = new PassThrough();
  readonly #input: Interface;
  /** Has no output and no history. */
  readonly #secretInput: Interface;
  /** The question that was displayed when the line was begun. The line does not answer one that appears later. */
  #seen: Question | undefined;

  constructor(state: ChatState) {
    this.#state = state;
    this.#input = createInterface({ input: this.#keys, output: stdout.stream, terminal: true, historySize: 200 });
    this.#secretInput = createInterface({ input: this.#secretKeys, terminal: true, historySize: 0 });
  }

  async run(signal: AbortSignal): Promise<void> {
    const state = this.#state;
    const onKeys = (keys: Buffer): void => this.#onKeys(keys);
    state.on('line', (line) => this.#print(line)).on('change', () => this.#draw());
    this.#input.on('line', (text) => this.#onLine(text)).on('SIGINT', () => this.#onInterrupt());
    this.#secretInput.on('line', (text) => this.#submit(text, '(hidden)')).on('SIGINT', () => this.#onInterrupt());
    this.#secretInput.on('close', () => this.#input.close());
    process.stdin.setRawMode(true).on('data', onKeys);
    this.#print(dim('/help lists the commands. Ctrl-C stops a turn, and Ctrl-D leaves.'));
    const closed = once(this.#input, 'close');
    signal.addEventListener('abort', () => this.#input.close());
    await closed;
    state.removeAllListeners();
    process.stdin.off('data', onKeys).setRawMode(false).pause();
    this.#erase(this.#drawnRows);
  }

  #onKeys(keys: Buffer): void {
    if (this.#input.line === '' && this.#secretInput.line === '') this.#seen = this.#state.question;
    const isSecret = this.#state.question?.isSecret || this.#secretInput.line !== '';
    (isSecret ? this.#secretKeys : this.#keys).write(keys);
  }

  /** Readline has moved below the status bar and the input, which would otherwise stay in the scrollback. */
  #onLine(text: string): void {
    // With the line put back in the prompt, readline works out how many rows the two took.
    this.#input.setPrompt(this.#input.getPrompt() + text);
    this.#erase(this.#drawnRows + 1);
    this.#input.setPrompt('');
    this.#submit(text, text);
  }

  #submit(text: string, shown: string): void {
    if (/^\/(exit|quit)$/i.test(text.trim())) return this.#input.close();
    if (text.trim()) {
      this.#state.send(text, this.#seen);
      this.#print(`\n${bold(`› ${shown}`)}`);
    }
    this.#seen = this.#state.question;
    this.#draw();
  }

  #onInterrupt(): void {
    const typing = [this.#input, this.#secretInput].find(({ line }) => line !== '');
    if (typing) {
      typing.write(null, { ctrl: true, name: 'e' });
      typing.write(null, { ctrl: true, name: 'u' });
    } else if (this.#state.isBusy) this.#state.send('/stop');
    else this.#input.close();
  }

  #print(text: string): void {
    // Readline redraws from as many rows above the cursor as it last drew, so it is left that room.
    const rows = this.#drawnRows;
    this.#erase(rows);
    stdout.write(`${text}\n${'\n'.repeat(rows)}`);
    this.#draw();
  }

  #draw(): void {
    const { unfinished, question, isBusy, activities } = this.#state;
    const own = question
      ? question.isSecret
        ? 'what you type is hidden'
        : 'waiting for your answer'
      : isBusy && 'working…';
    const status = [own, ...[...activities].map(([id, doing]) => `${id}: ${doing}`)].filter(Boolean).join(' · ');
    const tail = unfinished.slice(-stdout.stream.columns * MAX_UNFINISHED_ROWS);
    this.#input.setPrompt(lines(tail, dim(`── ${status}`.trim()), '› '));
    this.#input.prompt(true);
  }

  get #drawnRows(): number {
    return this.#input.getCursorPos().rows;
  }

  #erase(rowsUp: number): void {
    moveCursor(stdout.stream, 0, -rowsUp);
    cursorTo(stdout.stream, 0);
    clearScreenDown(stdout.stream);
  }
}
