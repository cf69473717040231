import type { RequestListener } from 'node:http';
import { type ErrorInfo, formatBytes, type Json, PlugyardError, toErrorInfo, tryParseJson } from '@plugyard/core';
import Fastify, { errorCodes, type FastifyError, type FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Gate } from '../access/gate.js';
import type { Api } from '../api/api.js';
import type { ApprovalQueue } from '../approval-queue.js';
import type { EventHub } from '../event-hub.js';
import { addAssetRoutes } from './asset-routes.js';
import { authorize } from './authorize.js';
import { addBackupRoutes } from './backup-routes.js';
import { statusOf } from './errors.js';
import { addEventRoute } from './event-route.js';
import { openApiDocument } from './openapi.js';
import { addOperationRoutes, parseParams } from './operation-routes.js';
import { addPageRoutes } from './page-routes.js';

/** Files go to /api/assets as a stream, which has no such limit. */
export const MAX_BODY_BYTES = 32e6;

export interface AppOptions {
  api: Api;
  gate: Gate;
  approvals: ApprovalQueue;
  events: EventHub;
  log: Logger;
  version: string;
  pageDir: string | undefined;
  /** Fires when the daemon begins to stop. */
  stopping: AbortSignal;
}

/** Wires up every route but /mcp and /health. The server has already checked each request's Host and Origin. */
export async function createApp(options: AppOptions): Promise<RequestListener> {
  const { api, gate, events, log, version, pageDir, stopping } = options;
  const logIfInternal = (thrown: unknown, route: string | undefined, { code } = toErrorInfo(thrown)): void => {
    if (code === 'INTERNAL') log.error({ err: thrown, route }, 'A request failed.');
  };
  const app = Fastify({ bodyLimit: MAX_BODY_BYTES });
  app.addContentTypeParser('application/json', { parseAs: 'string' }, parseBody);
  app.addHook('onRequest', async (_, reply) => {
    reply.headers({ 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' });
  });
  app.setNotFoundHandler((request) => {
    if (request.url.startsWith('/api')) gate.identify(request.raw);
    throw new PlugyardError('NOT_FOUND', 'There is no such route.', {
      hint: 'Operations are sent with POST, and /api/openapi.json lists them.',
    });
  });
  app.setErrorHandler((thrown: FastifyError, request, reply) => {
    const error = explain(thrown, request.routeOptions.bodyLimit);
    logIfInternal(thrown, request.routeOptions.url, error);
    if (error.code === 'UNAUTHORIZED') reply.header('www-authenticate', 'Bearer');
    return reply.code(statusOf(error)).type('application/json').send({ ok: false, error });
  });

  addOperationRoutes(app, options, logIfInternal);
  addEventRoute(app, gate, events, stopping);
  await app.register(async (scope) => addAssetRoutes(scope, gate, api));
  addBackupRoutes(app, gate, api);
  addSignIn(app, gate);
  app.get('/api/openapi.json', { onRequest: authorize(gate, 'any') }, async () => openApiDocument(version));
  if (pageDir) await addPageRoutes(app, pageDir);

  await app.ready();
  return (request, response) => app.routing(request, response);
}

async function parseBody(_request: unknown, body: string): Promise<Json> {
  const value = tryParseJson(body.replace(/^\uFEFF/, ''));
  if (value === undefined) throw new errorCodes.FST_ERR_CTP_INVALID_JSON_BODY();
  return value;
}

/** The one route under /api that needs no token, since the sign-in code authenticates it. */
function addSignIn(app: FastifyInstance, gate: Gate): void {
  const params = z.strictObject({
    code: z.string(),
    device: z.string().max(80).optional(),
    replaces: z.string().optional(),
  });
  app.post('/api/signin', { bodyLimit: 1000 }, async ({ body }) => gate.signIn(parseParams(params, body)));
}

function explain(thrown: FastifyError, bodyLimit: number): ErrorInfo {
  if (thrown.statusCode === 413) {
    const hint = bodyLimit === MAX_BODY_BYTES ? 'Send a file to /api/assets, and pass its id.' : 'Send a shorter one.';
    return { code: 'LIMIT_EXCEEDED', message: `The body is larger than ${formatBytes(bodyLimit)}.`, hint };
  }
  if (thrown.statusCode === undefined || thrown.statusCode >= 500) return toErrorInfo(thrown);
  return {
    code: 'INPUT_INVALID',
    message: `${thrown.message}.`,
    hint: 'Send a JSON object, with "Content-Type: application/json".',
  };
}
