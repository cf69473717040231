import {
  type ContentOptions,
  type ContentServer,
  type ErrorCode,
  isJsonObject,
  type JsonObject,
  PlugyardError,
  withoutExactNumbers,
} from '@plugyard/core';
import type { Connection } from './connection.js';
import { resultMeta, toBlock, toContents } from './content-blocks.js';
import { INVALID_PARAMS, RESOURCE_NOT_FOUND, RpcError } from './errors.js';
import { objectsIn, objectsOf, stringsOf } from './fields.js';
import { Wait } from './wait.js';

/** Shorter than for tools, since a start waits for it, and can do without it. */
const LISTING_TIMEOUT_MS = 10_000;
/** As many as MCP allows. */
const MAX_COMPLETIONS = 100;

/** The prompts and resources of a connected server. */
export function contentServer(connection: Connection): ContentServer {
  /** `refused` is the code for a request whose parameters the server turns down. */
  async function send(
    method: string,
    params: object,
    options: ContentOptions,
    refused: ErrorCode,
  ): Promise<JsonObject> {
    const { timeoutMs, maxTimeoutMs, signal, context, trace, onProgress } = options;
    const wait = new Wait(`The request ${method}`, timeoutMs, signal, maxTimeoutMs);
    try {
      const result = await connection.use(async (session) => {
        if (method === 'completion/complete' && !session.client.offers('completions')) return {};
        return session.perform(method, params, { kind: method, wait, context, trace, onProgress });
      }, wait);
      return isJsonObject(result) ? withoutExactNumbers(result) : {};
    } catch (error) {
      const isRefusal = error instanceof RpcError && [INVALID_PARAMS, RESOURCE_NOT_FOUND].includes(error.rpcCode);
      throw isRefusal ? new PlugyardError(refused, error.message) : error;
    }
  }

  return {
    async list(signal) {
      const wait = new Wait('The request for prompts and resources', LISTING_TIMEOUT_MS, signal);
      return withoutExactNumbers(await connection.use((session) => session.listing.content(wait), wait));
    },
    async getPrompt(name, args, options) {
      const result = await send('prompts/get', { name, arguments: args }, options, 'INPUT_INVALID');
      const messages = objectsIn(result.messages).flatMap(({ role, content: given }) => {
        const content = isJsonObject(given) && toBlock(given);
        return content ? [{ role: role === 'assistant' ? ('assistant' as const) : ('user' as const), content }] : [];
      });
      return { ...stringsOf(result, 'description'), messages, ...resultMeta(result) };
    },
    async readResource(uri, options) {
      const result = await send('resources/read', { uri }, options, 'NOT_FOUND');
      const contents = objectsIn(result.contents).flatMap((given) => toContents(given, uri) ?? []);
      return { contents, ...resultMeta(result) };
    },
    async complete(request, options) {
      const result = await send('completion/complete', request, options, 'INPUT_INVALID');
      const { values, total, hasMore } = objectsOf(result, 'completion').completion ?? {};
      return {
        values: (Array.isArray(values) ? values : [])
          .filter((value) => typeof value === 'string')
          .slice(0, MAX_COMPLETIONS),
        ...(Number.isSafeInteger(total) && { total: total as number }),
        ...(typeof hasMore === 'boolean' && { hasMore }),
      };
    },
    watch: (uris) => connection.watch(uris),
  };
}
