import { type Progress, truncate } from '@plugyard/core';
import { oneLine } from './printable.js';

const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[2K';

/** One line that is redrawn in place. Where the stream is no terminal, it draws nothing. */
export class ProgressLine {
  readonly #stream: NodeJS.WriteStream;
  #isShown = false;

  constructor(stream: NodeJS.WriteStream) {
    this.#stream = stream;
  }

  show({ fraction, message = '' }: Progress): void {
    if (!this.#stream.isTTY) return;
    const filled = Math.round(Math.min(Math.max(fraction ?? 0, 0), 1) * BAR_WIDTH);
    const bar =
      fraction === undefined ? '' : `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${Math.floor(fraction * 100)}% `;
    this.#stream.write(CLEAR_LINE + truncate(bar + oneLine(message), (this.#stream.columns || 80) - 1));
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) this.#stream.write(CLEAR_LINE);
    this.#isShown = false;
  }
}
