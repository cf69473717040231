import { randomUUID } from 'node:crypto';
import { abortWith, deferred, PlugyardError } from '@plugyard/core';
import type { ChatEvent } from '@plugyard/host-daemon/client';
import type { Session } from '../session.js';
import { printable } from '../terminal/printable.js';
import { ChatState } from './chat-state.js';
import { pipedChat } from './piped.js';
import { screenChat } from './screen.js';

/** The conversation itself is the daemon's. This shows it, and passes on what the owner types. */
export async function chat(session: Session): Promise<void> {
  const { chat: remote } = await session.daemon();
  const leaving = new AbortController();
  abortWith(leaving, session.signal);
  const ready = deferred();
  const failed = deferred<never>();
  let sent: Promise<void> = ready.promise;

  const state = new ChatState((text, seenQuestion) => {
    const id = randomUUID();
    // One at a time, or two pasted lines could arrive out of order.
    sent = sent.then(() => remote.send(text, id, seenQuestion)).catch(failed.reject);
    return id;
  });
  const onEvent = (event: ChatEvent): void =>
    event.type === 'ready' ? ready.resolve() : state.apply(printable(event));
  const followed = remote.open(onEvent, leaving.signal).then(() => {
    if (!leaving.signal.aborted) throw new PlugyardError('DAEMON_UNAVAILABLE', 'The daemon has stopped.');
  });
  try {
    await Promise.race([
      followed,
      failed.promise,
      (session.isInteractive ? screenChat : pipedChat)(state, leaving.signal),
    ]);
  } finally {
    leaving.abort();
  }
}
