import { LineSplitter } from '@plugyard/core';
import { MAX_LOG_LENGTH } from './protocol.js';

/** Cuts what a plugin prints into lines for its log. */
export function splitOutput(onLine: (line: string) => void): LineSplitter {
  return new LineSplitter({ maxBytes: MAX_LOG_LENGTH, onLine, onOverflow: (head) => onLine(`${head.toString()}…`) });
}
