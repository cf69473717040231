import { abortWith, type JsonObject, PlugyardError } from '@plugyard/core';
import type { Deps } from '../options.js';
import type { Link } from './link.js';
import type { ChannelStatus } from './wire.js';

const CODE_TIMEOUT_MS = 25_000;

export async function pair(
  { id, type }: Deps,
  link: Link,
  phone: string | undefined,
  signal: AbortSignal,
): Promise<ChannelStatus> {
  if (type === 'desktop')
    throw new PlugyardError('NOT_ALLOWED', `${id} is a desktop channel, which has no account to link.`);
  const params: JsonObject = phone === undefined ? { method: 'qr' } : { method: 'code', phone: readPhone(phone) };
  const wasUp = link.isUp;
  if (wasUp && !link.status.devices) return link.status;
  const field = phone === undefined ? 'qr' : 'pairCode';
  const isResult = (status: ChannelStatus): boolean =>
    field in status || status.state === 'error' || (status.state === 'connected' && !wasUp);

  // The code may come before the answer to the request, so the wait starts first.
  const waiting = new AbortController();
  const unlink = abortWith(waiting, signal);
  const result = link.next(isResult, CODE_TIMEOUT_MS, waiting.signal);
  try {
    await link.request('pair', params, signal);
    const status = (await result) ?? link.status;
    if (status.state !== 'error' && isResult(status)) return status;
    const advice = { hint: 'Try again, or check its status.', remedy: { action: 'inspect', instance: id } } as const;
    const detail = status.detail ? ` It says: ${status.detail}` : '';
    if (status.state === 'error')
      throw new PlugyardError('TOOL_FAILED', `${id} could not start linking.${detail}`, advice);
    throw new PlugyardError('TIMED_OUT', `${id} gave no code in ${CODE_TIMEOUT_MS / 1000} seconds.${detail}`, advice);
  } finally {
    unlink();
    waiting.abort();
  }
}

function readPhone(phone: string): string {
  const digits = phone.replace(/[\s\p{Cf}\p{Pd}().+]/gu, '').replace(/^00/, '');
  if (/^[1-9]\d{6,14}$/.test(digits)) return digits;
  throw new PlugyardError('INPUT_INVALID', 'A pairing code needs the phone number of the account to link.', {
    hint: 'Give it with its country code, such as +1 555 010 0001.',
  });
}
