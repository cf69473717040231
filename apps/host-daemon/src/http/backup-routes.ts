import { addAbortSignal, Readable } from 'node:stream';
import { PlugyardError } from '@plugyard/core';
import contentDisposition from 'content-disposition';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { ExpiringKeys } from '../access/expiring-keys.js';
import type { Gate } from '../access/gate.js';
import type { Api } from '../api/api.js';
import { authorize, requestSignal } from './authorize.js';

const LINK_MS = 60_000;

export function addBackupRoutes(app: FastifyInstance, gate: Gate, { backups }: Pick<Api, 'backups'>): void {
  const forOwner = { onRequest: authorize(gate, 'owner') };
  // Fastify would answer HEAD by making a whole backup, and would spend a link on it.
  const getOnly = { exposeHeadRoute: false };
  app.get('/api/backups/content', { ...forOwner, ...getOnly }, (_request, reply) => send(reply, requestSignal(reply)));

  // A browser's download cannot send a token.
  const links = new ExpiringKeys<{ revoked: AbortSignal }>(LINK_MS);
  app.post('/api/backups/link', forOwner, async ({ revoked }) => ({
    path: `/files/backup/${links.issue({ revoked })}`,
  }));
  app.get<{ Params: { key: string } }>('/files/backup/:key', getOnly, async ({ params }, reply) => {
    const link = links.find(params.key, { once: true });
    if (link) return send(reply, requestSignal(reply, link.revoked));
    throw new PlugyardError('NOT_FOUND', 'This link has been used, or has expired.', {
      hint: 'Start the download again on the page.',
    });
  });

  async function send(reply: FastifyReply, signal: AbortSignal): Promise<FastifyReply> {
    const name = `plugyard-backup-${new Date().toISOString().slice(0, 10)}.tgz`;
    const bytes = Readable.from(await backups.read({ signal }), { objectMode: false });
    return reply
      .headers({
        'content-type': 'application/gzip',
        'content-disposition': contentDisposition(name),
        'cache-control': 'no-store',
      })
      .send(addAbortSignal(signal, bytes));
  }
}
