import { NOT_LINKED, type PageEvent, type ServerEvent } from '../src/protocol.js';

const RECONNECT_MS = 1000;

export interface Listener {
  event(event: ServerEvent): void;
  speech(pcm: ArrayBuffer): void;
  offline(): void;
  notLinked(): void;
}

let socket: WebSocket | undefined;

/** Throws, with words for the owner, if the code is not taken. */
export async function link(code: string): Promise<void> {
  const response = await request('/link', { method: 'POST', body: code });
  if (!response.ok) throw new Error(await response.text());
  localStorage.setItem('token', await response.text());
}

/** Stays connected, through restarts of the plugin, until the browser turns out not to be linked. */
export function connect(listener: Listener): void {
  const token = localStorage.getItem('token');
  if (!token) return listener.notLinked();
  socket = new WebSocket(location.origin.replace('http', 'ws'), ['webphone', token]);
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) =>
    typeof data === 'string' ? listener.event(JSON.parse(data)) : listener.speech(data);
  socket.onclose = ({ code }) => {
    listener.offline();
    if (code === NOT_LINKED) listener.notLinked();
    else setTimeout(connect, RECONNECT_MS, listener);
  };
}

export function isOnline(): boolean {
  return socket?.readyState === WebSocket.OPEN;
}

export function send(data: PageEvent | ArrayBuffer): void {
  if (isOnline()) socket?.send(data);
}

export function request(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { authorization: `Bearer ${localStorage.getItem('token')}` };
  return fetch(path, { ...init, headers, signal: AbortSignal.timeout(10 * 60_000) });
}
