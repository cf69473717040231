import { promisify } from 'node:util';
import { hasSystemCode } from '@plugyard/core';
import { type GetOptions, get, type RawResponse, requestFor, tooLarge, transferFailure } from './get.js';

export interface FetchedBytes extends Omit<RawResponse, 'body'> {
  bytes: Buffer;
}

const TIMEOUT_MS = 30_000;

/**
 * Reads a small document, such as a catalog, in one try of at most 30 s. It resolves for any status, since an error
 * page often says why. `url` is where the redirects ended.
 */
export async function getBytes(url: string | URL, options: GetOptions): Promise<FetchedBytes> {
  const request = requestFor(url, options);
  const deadline = AbortSignal.timeout(TIMEOUT_MS);
  const signal = options.signal ? AbortSignal.any([options.signal, deadline]) : deadline;
  try {
    const { body, ...response } = await get(request, { ...options, signal });
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of body as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > options.maxBytes) throw tooLarge(request.url, options.maxBytes);
      chunks.push(chunk);
    }
    signal.throwIfAborted();
    const sent = Buffer.concat(chunks);
    // An object store sends what was uploaded compressed as it is, whatever the request accepts.
    if (response.header('content-encoding') !== 'gzip') return { ...response, bytes: sent };
    const { gunzip } = await import('node:zlib');
    return { ...response, bytes: await promisify(gunzip)(sent, { maxOutputLength: options.maxBytes }) };
  } catch (error) {
    options.signal?.throwIfAborted();
    if (hasSystemCode(error, 'ERR_BUFFER_TOO_LARGE')) throw tooLarge(request.url, options.maxBytes);
    throw transferFailure(request.url, deadline.aborted ? `no full answer in ${TIMEOUT_MS / 1000} s` : error);
  }
}
