import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { ChatState, Question } from './chat-state.js';

interface Line {
  text: string;
  /** The question that had been printed when the line came. */
  seen: Question | undefined;
}

/**
 * Each line of stdin is a message, or the answer to a question that an earlier line led to. Any other question, such as
 * another client's approval, takes only a line that came after it was printed. A question with no line left ends the chat.
 */
export async function pipedChat(state: ChatState, signal: AbortSignal): Promise<void> {
  state.on('line', (line) => process.stdout.write(`${line}\n`));
  const lines: Line[] = [];
  let hasEnded = false;
  createInterface({ input: process.stdin, signal })
    .on('line', (text) => {
      if (text.trim()) lines.push({ text, seen: state.question });
      state.emit('change');
    })
    .on('close', () => {
      hasEnded = true;
      state.emit('change');
    });

  let answered: Question | undefined;
  for (;;) {
    const [next] = lines;
    const question = state.question === answered ? undefined : state.question;
    const mayAnswer = question !== undefined && (question.isOwn || question === next?.seen);
    const isLinesTurn = mayAnswer || !state.isBusy;
    if (isLinesTurn && next) {
      if (mayAnswer) answered = question;
      state.send(next.text, mayAnswer ? question : undefined);
      lines.shift();
    } else if (isLinesTurn && hasEnded) return;
    else await once(state, 'change', { signal });
  }
}
