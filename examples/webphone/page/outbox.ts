import { get, update } from 'idb-keyval';
import { showProblem } from './dom.js';
import { lastShownId, showUnsent } from './messages.js';
import { isOnline, request } from './server.js';

const KEY = 'outbox';
const RETRY_MS = 3000;
/** A browser may send an upload on a connection that died unnoticed, so it gets only the time that its size needs. */
const UPLOAD_TIMEOUT_MS = 15_000;
const SLOWEST_BYTES_PER_MS = 10;

interface Draft {
  id: string;
  text: string;
  isVoiceNote: boolean;
  /** So that it cannot answer a question that comes while it waits here. */
  lastShownId: string | undefined;
  files: File[];
}

let retryTimer: number | undefined;

/** Keeps the message in the browser's database, across closed tabs, until the server has it. */
export async function post(content: Omit<Draft, 'id' | 'lastShownId'>): Promise<void> {
  const draft = { ...content, id: crypto.randomUUID(), lastShownId: lastShownId() };
  await update<Draft[]>(KEY, (drafts = []) => [...drafts, draft]);
  await showOutbox();
  void flushOutbox();
}

/** Sends in order. The lock is shared by all tabs. */
export async function flushOutbox(): Promise<void> {
  clearTimeout(retryTimer);
  try {
    await navigator.locks.request(KEY, async () => {
      for (let [next] = await showOutbox(); next && isOnline(); [next] = await showOutbox()) await upload(next);
    });
  } catch {
    retryTimer = setTimeout(() => void flushOutbox(), RETRY_MS);
  }
}

async function upload({ files, ...message }: Draft): Promise<void> {
  const body = new FormData();
  body.set('message', JSON.stringify(message));
  for (const file of files) body.append('file', file);
  const timeoutMs = files.reduce((sum, { size }) => sum + Math.ceil(size / SLOWEST_BYTES_PER_MS), UPLOAD_TIMEOUT_MS);
  const response = await request('/messages', { method: 'POST', body }, timeoutMs);
  // These two would fail again, and hold up everything behind them.
  if (response.status === 400 || response.status === 413) showProblem(`Not sent: ${await response.text()}`);
  else if (!response.ok) throw new Error(await response.text());
  await update<Draft[]>(KEY, (drafts = []) => drafts.filter(({ id }) => id !== message.id));
}

async function showOutbox(): Promise<Draft[]> {
  const drafts = (await get<Draft[]>(KEY)) ?? [];
  showUnsent(drafts);
  return drafts;
}
