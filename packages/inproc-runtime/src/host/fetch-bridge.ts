import { formatBytes, type Json, type JsonObject, type Launch, PlugyardError } from '@plugyard/core';
import { Bodies } from '../wire/bodies.js';
import type { ResponseHead } from '../wire/protocol.js';
import { readList, readNumber, readText } from './fields.js';

/** For all of a plugin's requests together. A body is held whole, since a redirect sends it again. */
const MAX_UPLOAD_BYTES = 512_000_000;

type PullUpload = (bodyId: number, signal: AbortSignal) => Promise<Json | undefined>;

/** The host's side of `ctx.fetch`. */
export class FetchBridge {
  readonly downloads = new Bodies();
  readonly #fetch: Launch['fetch'];
  readonly #pullUpload: PullUpload;
  #uploadBytes = 0;

  constructor(fetch: Launch['fetch'], pullUpload: PullUpload) {
    this.#fetch = fetch;
    this.#pullUpload = pullUpload;
  }

  async fetch(params: JsonObject, signal: AbortSignal): Promise<ResponseHead> {
    const bodyId = readNumber(params.bodyId, 'bodyId');
    const url = readText(params.url, 'url');
    const method = readText(params.method, 'method');
    const headers = readList(params.headers, 'headers').map(readHeader);
    const chunks: Buffer[] = [];
    try {
      if (params.hasBody) await this.#collect(bodyId, chunks, signal);
      const body = params.hasBody ? Buffer.concat(chunks) : undefined;
      const response = await this.#fetch(url, { method, headers, body, signal });
      if (response.body) this.downloads.add(bodyId, response.body);
      if (signal.aborted) this.downloads.drop(bodyId);
      const { status, statusText, redirected } = response;
      const hasBody = response.body !== null;
      return { status, statusText, headers: [...response.headers], url: response.url, redirected, hasBody };
    } finally {
      for (const chunk of chunks) this.#uploadBytes -= chunk.length;
    }
  }

  async #collect(bodyId: number, chunks: Buffer[], signal: AbortSignal): Promise<void> {
    for (;;) {
      const text = await this.#pullUpload(bodyId, signal);
      if (text === null) return;
      const chunk = Buffer.from(readText(text, 'chunk'), 'base64');
      chunks.push(chunk);
      this.#uploadBytes += chunk.length;
      if (this.#uploadBytes > MAX_UPLOAD_BYTES) {
        throw new PlugyardError(
          'LIMIT_EXCEEDED',
          `ctx.fetch sends at most ${formatBytes(MAX_UPLOAD_BYTES)} at a time.`,
          {
            hint: 'Upload it in parts, one after another.',
          },
        );
      }
    }
  }
}

function readHeader(header: Json): [string, string] {
  const [name, value] = readList(header, 'header');
  return [readText(name, 'header name'), readText(value, 'header value')];
}
