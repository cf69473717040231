import { PlugyardError, stringifyJson, toErrorInfo } from '@plugyard/core';
import type { FastifyInstance } from 'fastify';
import type { z } from 'zod';
import { type AppParts, identify, whenGone } from './app-parts.js';
import type { Operation } from './operation.js';
import { OPERATIONS, pathOf } from './operations.js';

const LINES = 'application/x-ndjson';
/** Progress is dropped for a client that has this much unread. Its result still comes. */
const MAX_UNREAD_BYTES = 8e6;

export function addOperationRoutes(app: FastifyInstance, parts: AppParts): void {
  for (const [name, operation] of Object.entries<Operation>(OPERATIONS)) {
    app.post(
      pathOf(name),
      { onRequest: identify(parts, operation.forClients ? 'any' : 'owner') },
      async ({ body, client, revoked, headers }, reply) => {
        const params = parseParams(operation.params, body ?? {});
        const request = { api: parts.api, client, revoked, signal: whenGone(reply) };
        if (!headers.accept?.includes(LINES)) {
          const result = await operation.run(params, { ...request, emit: () => {} });
          return reply.type('application/json').send(stringifyJson(result));
        }
        const { raw } = reply.hijack();
        raw.writeHead(200, { 'content-type': LINES, 'cache-control': 'no-store' });
        const emit = (event: unknown): void => {
          if (revoked.aborted || raw.writableEnded || raw.writableLength >= MAX_UNREAD_BYTES) return;
          raw.write(`${stringifyJson({ event })}\n`);
        };
        try {
          raw.end(`${stringifyJson({ result: await operation.run(params, { ...request, emit }) })}\n`);
        } catch (error) {
          raw.end(`${stringifyJson({ error: toErrorInfo(error) })}\n`);
        }
        return reply;
      },
    );
  }
}

/** Its error names the fields, and quotes no value, since one may be a secret. */
export function parseParams<Params>(schema: z.ZodType<Params>, given: unknown): Params {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw new PlugyardError('INPUT_INVALID', `The parameters do not fit. ${problems.join('; ')}.`, {
    hint: '/api/openapi.json describes them.',
  });
}
