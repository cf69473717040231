import { type Clock, deferred, PlugyardError, systemClock, untilAborted } from '@plugyard/core';
import { get, type GetOptions, type RawResponse, requestFor, tooLarge, transferFailure } from './get.js';
import { PartialFile } from './partial-file.js';
import type { Hop } from './redirects.js';
import { isSameFile, type BodyRange, rangeOf, wholeBodyOf } from './resume.js';

export interface DownloadOptions extends GetOptions {
  /** Its folder must exist. A file that is there is replaced on success, and untouched on failure. */
  destination: string;
  /** Called at most ten times a second, and once at the end. The count drops if the download has to start again. */
  onProgress?: (progress: DownloadProgress) => void;
  /** Times the pauses between tries. */
  clock?: Clock;
}

export interface DownloadProgress {
  receivedBytes: number;
  totalBytes?: number;
}

export interface Downloaded {
  size: number;
  contentType?: string;
}

/** What the tries of one download share. */
interface Transfer {
  readonly request: Hop;
  readonly options: DownloadOptions;
  readonly file: PartialFile;
  /** The response that the file on disk began with. */
  known?: BodyRange & { contentType: string | undefined };
}

/** A failure that may not recur on another try. */
interface RetryableFailure {
  error: PlugyardError;
  retryAfterMs?: number;
}

const PROGRESS_INTERVAL_MS = 100;
/** The pause before each retry. A try that makes progress resets the sequence. */
const PAUSES_MS = [100, 500, 2000, 5000];
const LONGEST_RETRY_AFTER_MS = 60_000;
const TRANSIENT_STATUSES = new Set([408, 429, 500, 502, 503, 504]);

/**
 * Streams `url` to a file, resuming after a dropped connection. Each try starts from `url` itself, since the signed
 * address that it redirects to may have expired. Rejects with a `PlugyardError`, or with the reason of the signal.
 */
export async function download(url: string | URL, options: DownloadOptions): Promise<Downloaded> {
  const request = requestFor(url, options);
  const file = await PartialFile.open(options.destination);
  const transfer: Transfer = { request, options, file };
  try {
    await retryUntilComplete(transfer);
    options.onProgress?.({ receivedBytes: file.size, totalBytes: file.size });
    const contentType = transfer.known?.contentType;
    await file.commit();
    return { size: file.size, ...(contentType && { contentType }) };
  } catch (error) {
    await file.discard();
    throw error;
  }
}

async function retryUntilComplete(transfer: Transfer): Promise<void> {
  const { signal, clock = systemClock } = transfer.options;
  let furthest = 0;
  for (let failures = 0; ; failures++) {
    signal?.throwIfAborted();
    const retryable = await tryOnce(transfer).catch((error: unknown) => toRetryable(transfer, error));
    if (!retryable) return;
    if (transfer.file.size > furthest) [furthest, failures] = [transfer.file.size, 0];
    const { error, retryAfterMs = 0 } = retryable;
    const pauseMs = PAUSES_MS[failures];
    if (pauseMs === undefined || retryAfterMs > LONGEST_RETRY_AFTER_MS) throw error;
    const paused = deferred();
    const cancel = clock.after(Math.max(pauseMs, retryAfterMs), paused.resolve);
    await untilAborted(paused.promise, signal).finally(cancel);
  }
}

async function tryOnce(transfer: Transfer): Promise<RetryableFailure | undefined> {
  const { request, options, file } = transfer;
  const validator = file.size > 0 ? transfer.known?.validator : undefined;
  const headers = new Map(request.headers);
  if (validator) headers.set('range', `bytes=${file.size}-`).set('if-range', validator);

  const response = await get({ ...request, headers }, options);
  try {
    if (validator && response.status === 416) return await startOver(transfer);
    if (response.status >= 300) return retryableForStatus(transfer, response);
    if (validator && response.status === 206 && !response.header('content-range')) return await startOver(transfer);
    // A range that the caller asked for is the whole of what it wants.
    const range = request.headers.has('range') ? wholeBodyOf(response) : rangeOf(response);
    if (range.start === 0) {
      await file.clear();
      transfer.known = { ...range, contentType: response.header('content-type') };
    } else if (!transfer.known || range.start > file.size || !isSameFile(transfer.known, range)) {
      return await startOver(transfer);
    }
    const total = range.total ?? transfer.known.total;
    if (total !== undefined && total > options.maxBytes) throw tooLarge(request.url, options.maxBytes);
    await receive(transfer, response, { ...range, total });
    if (total === undefined || file.size === total) return undefined;
    return file.size > total ? await startOver(transfer) : { error: failed(request.url, 'the file ended early') };
  } finally {
    response.body.destroy();
  }
}

async function receive({ request, options, file }: Transfer, { body }: RawResponse, range: BodyRange): Promise<void> {
  let position = range.start;
  let reportedAt = -Infinity;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    if (options.onProgress && performance.now() - reportedAt >= PROGRESS_INTERVAL_MS) {
      reportedAt = performance.now();
      options.onProgress({ receivedBytes: file.size, ...(range.total !== undefined && { totalBytes: range.total }) });
    }
    const alreadyHeld = file.size - position;
    position += chunk.length;
    if (position > options.maxBytes) throw tooLarge(request.url, options.maxBytes);
    await file.append(chunk.subarray(alreadyHeld));
  }
  // A body of unstated length ends in the same way whether it is whole or was cancelled.
  options.signal?.throwIfAborted();
}

async function startOver({ file, request }: Transfer): Promise<RetryableFailure> {
  await file.clear();
  return { error: failed(request.url, 'the server sent parts that do not fit together') };
}

/** A host that cannot be reached at all is reported at once. One that has answered before is worth waiting for. */
function toRetryable({ request, options, known }: Transfer, thrown: unknown): RetryableFailure {
  options.signal?.throwIfAborted();
  const error = transferFailure(request.url, thrown);
  if (error.code !== 'NETWORK_FAILED' || (error === thrown && !known)) throw error;
  return { error };
}

function retryableForStatus({ known }: Transfer, { url, status, ...response }: RawResponse): RetryableFailure {
  if (TRANSIENT_STATUSES.has(status)) {
    const retryAfter = response.header('retry-after') ?? '0';
    const retryAfterMs = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
    const error = failed(url, `status ${status}`, 'Try again later.', status === 429 ? 'RATE_LIMITED' : undefined);
    return { error, retryAfterMs: retryAfterMs || 0 };
  }
  if (known)
    throw failed(url, `it broke off, and the link has expired since (status ${status})`, 'Ask for a new link.');
  throw failed(url, `status ${status}`, 'Check that the link is right and has not expired.');
}

function failed(
  url: URL,
  why: string,
  hint = 'Try again.',
  code: PlugyardError['code'] = 'DOWNLOAD_FAILED',
): PlugyardError {
  return new PlugyardError(code, `The download from ${url.host} failed: ${why}.`, { hint });
}
