import { type RecordStore, truncate } from '@plugyard/core';
import type { ModelMessage, ToolModelMessage } from 'ai';

const MAX_TURNS = 30;
/** In characters of JSON, for all the turns of a chat together. */
const MAX_LENGTH = 100_000;
const MAX_RESULT_LENGTH = 4000;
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
    const question: ModelMessage = { role: 'user', content: truncate(asked, MAX_TEXT_LENGTH) };
    const whole = [question, ...steps.map(shorten)];
    const brief: PastTurn = [question, { role: 'assistant', content: truncate(answered, MAX_TEXT_LENGTH) }];
    // Read again, since a call and its chat can each have a turn running.
    const turns = [...this.read(chatId), lengthOf(whole) > MAX_LENGTH / 2 ? brief : whole].slice(-MAX_TURNS);
    let length = 0;
    const newestDropped = turns.findLastIndex((turn) => (length += lengthOf(turn)) > MAX_LENGTH);
    this.#records.write({ [keyOf(chatId)]: turns.slice(newestDropped + 1) });
  }

  clear(chatId: string): void {
    this.#records.write({ [keyOf(chatId)]: undefined });
  }
}

function cutResults(message: ToolModelMessage): ToolModelMessage {
  const content = message.content.map((part) =>
    part.type === 'tool-result' && (part.output.type === 'text' || part.output.type === 'error-text')
      ? { ...part, output: { ...part.output, value: truncate(part.output.value, MAX_RESULT_LENGTH) } }
      : part,
  );
  return { ...message, content };
}

function shorten(message: ModelMessage): ModelMessage {
  if (message.role === 'tool') return cutResults(message);
  if (message.role !== 'assistant' || typeof message.content === 'string') return message;
  return { ...message, content: message.content.filter(({ type }) => type !== 'reasoning') };
}

function keyOf(chatId: string): string {
  return `history/${chatId}`;
}

function lengthOf(turn: PastTurn): number {
  return JSON.stringify(turn).length;
}
