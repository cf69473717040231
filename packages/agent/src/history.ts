import { type RecordStore, truncate } from '@plugyard/core';
import type { ModelMessage } from 'ai';
import { asPlainText, cutResults } from './messages.js';

const MAX_TURNS = 30;
/** In characters of JSON, for all the turns of a chat together. */
const MAX_LENGTH = 100_000;
const MAX_TEXT_LENGTH = 20_000;

/** The messages of one turn. Turns are kept and dropped whole, so a tool call is never separated from its result. */
export type PastTurn = ModelMessage[];

/** The last turns of each chat, as one bounded record, so that the cost of a message does not grow with the chat. */
export class History {
  readonly #records: RecordStore;

  constructor(records: RecordStore) {
    this.#records = records;
  }

  read(chatId: string): PastTurn[] {
    return this.#records.get<PastTurn[]>(keyOf(chatId)) ?? [];
  }

  /** `asked` and `answered` replace a turn whose messages are too long to keep. */
  add(chatId: string, asked: string, steps: ModelMessage[], answered: string): void {
    const question: ModelMessage = { role: 'user', content: truncate(asked, MAX_TEXT_LENGTH).toWellFormed() };
    // DeepSeek and OpenAI need a turn's reasoning back with its tool calls, and no provider needs any other.
    const usedTools = steps.some(({ role }) => role === 'tool');
    const whole = usedTools ? [question, ...steps.map(cutResults)] : asPlainText([question, ...steps]);
    const brief = asPlainText([question, { role: 'assistant', content: truncate(answered, MAX_TEXT_LENGTH) }]);
    // Read again, since a call and its chat can each have a turn running.
    const turns = [...this.read(chatId), lengthOf(whole) > MAX_LENGTH / 2 ? brief : whole].slice(-MAX_TURNS);
    let length = 0;
    const newestDropped = turns.findLastIndex((turn) => (length += lengthOf(turn)) > MAX_LENGTH);
    this.replace(chatId, turns.slice(newestDropped + 1));
  }

  replace(chatId: string, turns: PastTurn[]): void {
    this.#records.write({ [keyOf(chatId)]: turns });
  }

  clear(chatId: string): void {
    this.#records.write({ [keyOf(chatId)]: undefined });
  }
}

function keyOf(chatId: string): string {
  return `history/${chatId}`;
}

function lengthOf(turn: PastTurn): number {
  return JSON.stringify(turn).length;
}
