import { type Progress, truncate } from '@plugyard/core';
import { stderr } from './output.js';
import { oneLine } from './printable.js';

const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[2K';

/** One line on stderr that is redrawn in place. Where that is no terminal, it draws nothing. */
export class ProgressLine {
  #isShown = false;

  show({ fraction, message = '' }: Progress): void {
    if (!stderr.isTerminal) return;
    const filled = Math.round(Math.min(Math.max(fraction ?? 0, 0), 1) * BAR_WIDTH);
    const bar =
      fraction === undefined ? '' : `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${Math.floor(fraction * 100)}% `;
    stderr.write(CLEAR_LINE + truncate(bar + oneLine(message), (stderr.columns ?? 80) - 1));
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) stderr.write(CLEAR_LINE);
    this.#isShown = false;
  }
}
