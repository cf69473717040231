import { HEARTBEAT_MS, NOT_LINKED, type PageEvent, type ServerEvent } from '../src/protocol.js';

const RECONNECT_MS = 1000;
const CONNECT_TIMEOUT_MS = 10_000;
/** A network that drops closes nothing, so the page counts two missed heartbeats as its end. */
const MAX_SILENCE_MS = 2 * HEARTBEAT_MS + 5000;

export interface Listener {
  event(event: ServerEvent): void;
  speech(pcm: ArrayBuffer): void;
  offline(): void;
  notLinked(): void;
}

let socket: WebSocket | undefined;
/** Ends the socket's listeners, and the requests that were sent over the same network. */
let connection = new AbortController();

/** Throws, with words for the owner, if the code is not taken. */
export async function link(code: string): Promise<void> {
  const response = await fetch('/link', { method: 'POST', body: code });
  if (!response.ok) throw new Error(await response.text());
  localStorage.setItem('token', await response.text());
}

/** Stays connected, through restarts of the plugin, until the browser turns out not to be linked. */
export function connect(listener: Listener): void {
  const token = localStorage.getItem('token');
  if (!token) return listener.notLinked();
  socket = new WebSocket(location.origin.replace('http', 'ws'), ['webphone', token]);
  socket.binaryType = 'arraybuffer';
  const { signal } = connection;
  let watchdog = setTimeout(drop, CONNECT_TIMEOUT_MS);

  function receive({ data }: MessageEvent): void {
    clearTimeout(watchdog);
    watchdog = setTimeout(drop, MAX_SILENCE_MS);
    if (typeof data === 'string') listener.event(JSON.parse(data));
    else listener.speech(data);
  }

  function drop(closing?: CloseEvent): void {
    clearTimeout(watchdog);
    connection.abort(new Error('The agent is offline.'));
    connection = new AbortController();
    socket?.close();
    socket = undefined;
    listener.offline();
    if (closing?.code === NOT_LINKED) listener.notLinked();
    else setTimeout(connect, RECONNECT_MS, listener);
  }

  socket.addEventListener('message', receive, { signal });
  socket.addEventListener('close', drop, { signal });
}

export function isOnline(): boolean {
  return socket?.readyState === WebSocket.OPEN;
}

export function send(data: PageEvent | ArrayBuffer): void {
  if (isOnline()) socket?.send(data);
}

export function request(path: string, init: RequestInit = {}, timeoutMs = 10 * 60_000): Promise<Response> {
  const timeout = AbortSignal.timeout(timeoutMs);
  const headers = { authorization: `Bearer ${localStorage.getItem('token')}` };
  return fetch(path, { ...init, headers, signal: AbortSignal.any([timeout, connection.signal]) });
}
