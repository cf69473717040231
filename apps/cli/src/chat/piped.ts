import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { stdout } from '../terminal/output.js';
import type { ChatState, Question } from './chat-state.js';

/**
 * Each line of stdin is a message, or the answer to a question that an earlier line led to. A script cannot foresee any
 * other, such as another client's approval, so no line answers that. A question with no line left ends the chat.
 */
export async function pipedChat(state: ChatState, signal: AbortSignal): Promise<void> {
  state.on('line', (line) => stdout.write(`${line}\n`));
  let answered: Question | undefined;
  const toAnswer = (): Question | undefined =>
    state.question?.isOwn && state.question !== answered ? state.question : undefined;
  for await (const line of createInterface({ input: process.stdin, signal })) {
    if (!line.trim()) continue;
    answered = toAnswer();
    state.send(line, answered);
    while (state.isBusy && !toAnswer()) await once(state, 'change', { signal });
  }
}
