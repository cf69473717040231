import type { IncomingMessage, ServerResponse } from 'node:http';
import { type ErrorInfo, formatBytes, type Json, PlugyardError, toErrorInfo, tryParseJson } from '@plugyard/core';
import Fastify, { errorCodes, type FastifyError, type FastifyInstance } from 'fastify';
import { z } from 'zod';
import { statusOf } from '../http-errors.js';
import { addAssetRoutes } from './asset-routes.js';
import { type AppParts, identify } from './app-parts.js';
import { addEventRoute } from './event-route.js';
import { openApiDocument } from './openapi.js';
import { addOperationRoutes, parseParams } from './operation-routes.js';
import { addPageRoutes } from './page-routes.js';

/** Files go to /api/assets as a stream, which has no such limit. */
export const MAX_BODY_BYTES = 32e6;

/** Everything but /mcp and /health. The request's Host and Origin have been checked. */
export async function createApp(
  parts: AppParts,
): Promise<(request: IncomingMessage, response: ServerResponse) => void> {
  const app = Fastify({ bodyLimit: MAX_BODY_BYTES });
  app.addContentTypeParser('application/json', { parseAs: 'string' }, async (_: unknown, body: string) =>
    parseBody(body),
  );
  app.addHook('onRequest', async (_, reply) => {
    reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
  });
  app.setNotFoundHandler((request) => {
    if (request.url.startsWith('/api')) parts.gate.identify(request.raw);
    throw new PlugyardError('NOT_FOUND', 'There is no such route.', {
      hint: 'Operations are sent with POST, and /api/openapi.json lists them.',
    });
  });
  app.setErrorHandler((thrown: FastifyError, request, reply) => {
    const error = explain(thrown);
    if (error.code === 'INTERNAL')
      parts.log.error({ err: thrown, route: request.routeOptions.url }, 'A request failed.');
    if (error.code === 'UNAUTHORIZED') reply.header('www-authenticate', 'Bearer');
    return reply.code(statusOf(error)).type('application/json').send({ ok: false, error });
  });

  addOperationRoutes(app, parts);
  addEventRoute(app, parts);
  await app.register(async (scope) => addAssetRoutes(scope, parts));
  addSignIn(app, parts);
  app.get('/api/openapi.json', { onRequest: identify(parts, 'any') }, async () => openApiDocument(parts.version));
  if (parts.pageDir) await addPageRoutes(app, parts.pageDir);

  await app.ready();
  return (request, response) => app.routing(request, response);
}

function parseBody(body: string): Json {
  const value = tryParseJson(body.replace(/^\uFEFF/, ''));
  if (value === undefined) throw new errorCodes.FST_ERR_CTP_INVALID_JSON_BODY();
  return value;
}

/** The one route under /api that needs no token: the code is its proof. */
function addSignIn(app: FastifyInstance, { gate }: AppParts): void {
  const params = z.strictObject({ code: z.string() });
  app.post('/api/signin', { bodyLimit: 1000 }, async ({ body }) => gate.signIn(parseParams(params, body).code));
}

function explain(thrown: FastifyError): ErrorInfo {
  if (thrown.statusCode === 413) {
    return {
      code: 'LIMIT_EXCEEDED',
      message: `The body is larger than ${formatBytes(MAX_BODY_BYTES)}.`,
      hint: 'Send a file to /api/assets, and pass its id.',
    };
  }
  if (thrown.statusCode === undefined || thrown.statusCode >= 500) return toErrorInfo(thrown);
  return {
    code: 'INPUT_INVALID',
    message: `${thrown.message}.`,
    hint: 'Send a JSON object, with "Content-Type: application/json".',
  };
}
