import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { ChatState } from './chat-state.js';

/** Each line of stdin is a message, or the answer to the open question. A question with no line left ends the chat. */
export async function pipedChat(state: ChatState, signal: AbortSignal): Promise<void> {
  state.on('line', (line) => process.stdout.write(`${line}\n`));
  for await (const line of createInterface({ input: process.stdin, signal })) {
    if (!line.trim()) continue;
    state.send(line);
    while (state.isBusy && !state.question) await once(state, 'change', { signal });
  }
}
