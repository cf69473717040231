import type { CommandChat } from '@plugyard/channel-bridge';
import { paragraphs } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import { finishByPaste, pasteAdvice } from '../sign-in.js';
import { errorText, plain, problemText } from './views.js';

/** Sends the link, and waits for the redirect or for a reply, which the model never sees. Resolves with the final reply. */
export async function logIn({ oauth }: Pick<Host, 'oauth'>, chat: CommandChat, name: string): Promise<string> {
  const prompt = await oauth.begin(name);
  const { instance: id } = prompt;
  const ended = new AbortController();
  const waiting = oauth.wait(id, { signal: ended.signal });
  const link = prompt.url.replace(/[<>]/g, encodeURIComponent);
  let question = `To sign in to ${plain(id)}, open:\n\n<${link}>\n\n${pasteAdvice(prompt)} /stop ends the wait.`;
  const byPaste = finishByPaste(oauth, id, {
    read: () => chat.ask(question, { signal: ended.signal }),
    onRejected: (error) => void (question = errorText(error)),
  });
  const outcome = await Promise.race([waiting, byPaste]).finally(() => ended.abort());
  return outcome ? paragraphs(`Signed in to ${plain(id)}.`, problemText(outcome.problem)) : '';
}

export async function logOut({ oauth }: Pick<Host, 'oauth'>, name: string): Promise<string> {
  const { id, reason } = await oauth.signOut(name);
  return plain(`Signed out of ${id}. ${reason ? `Its tokens were forgotten, but not revoked. ${reason}` : ''}`);
}

export function signedOutText(id: string, message: string): string {
  return `${plain(message)}\n\nTo sign in again, send \`/plugins login ${id}\`.`;
}
