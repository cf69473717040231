import { addAbortSignal, Readable } from 'node:stream';
import { type Asset, PlugyardError, usableAsset } from '@plugyard/core';
import contentDisposition from 'content-disposition';
import type { FastifyInstance, FastifyReply } from 'fastify';
import parseRange from 'range-parser';
import { z } from 'zod';
import { agentCaller } from '../access/client.js';
import { ExpiringKeys } from '../access/expiring-keys.js';
import type { Gate } from '../access/gate.js';
import type { Api } from '../api/api.js';
import { id, locale, name } from '../api/params.js';
import { authorize, requestSignal } from './authorize.js';
import { parseParams } from './operation-routes.js';

export const LINK_MS = 60 * 60_000;
const ASSET_UPLOAD = z.strictObject({ name, createdBy: id.optional() });
const PACKAGE_UPLOAD = z.strictObject({ name, locale });

/** The routes that stream bytes. Register them in their own fastify scope, since they replace the body parsers. */
export function addAssetRoutes(
  app: FastifyInstance,
  gate: Gate,
  { assets, plugins }: Pick<Api, 'assets' | 'plugins'>,
): void {
  const onRequest = authorize(gate, 'any');
  const forOwner = { onRequest: authorize(gate, 'owner') };
  app.removeAllContentTypeParsers();
  // The multipart framing would be stored as part of the file.
  app.addContentTypeParser('multipart/form-data', (_request, _body, done) => {
    const hint = "Send the file's bytes as the whole body. With curl: -X POST -T FILE";
    done(new PlugyardError('INPUT_INVALID', 'An upload cannot be a multipart form.', { hint }));
  });
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  app.post('/api/assets', { onRequest }, async ({ client, query, raw }, reply) => {
    if (client.readOnly) throw new PlugyardError('NOT_ALLOWED', 'This token is read-only.');
    const upload = parseParams(ASSET_UPLOAD, query);
    const createdBy = client.isOwner ? upload.createdBy : agentCaller(client).id;
    // A failed write must not destroy the request, or the client would not get the error.
    return assets.addBytes(raw.iterator({ destroyOnReturn: false }), {
      ...upload,
      createdBy,
      signal: requestSignal(reply),
    });
  });

  app.post('/api/plugins/upload', forOwner, async ({ query, raw }, reply) =>
    plugins.previewUpload(raw.iterator({ destroyOnReturn: false }), {
      ...parseParams(PACKAGE_UPLOAD, query),
      signal: requestSignal(reply),
    }),
  );

  app.get<{ Params: { id: string } }>('/api/assets/:id/content', { onRequest }, async ({ client, params }, reply) =>
    sendAsset(usableAsset(await assets.get(params.id), agentCaller(client)), reply, requestSignal(reply)),
  );

  // A browser's images, players and downloads cannot send a token, so each gets a link to its one asset.
  const links = new ExpiringKeys<{ assetId: string; revoked: AbortSignal }>(LINK_MS);
  app.post<{ Params: { id: string } }>('/api/assets/:id/link', forOwner, async ({ params, revoked }) => ({
    path: `/files/${links.issue({ assetId: (await assets.get(params.id)).id, revoked })}`,
  }));
  app.get<{ Params: { key: string } }>('/files/:key', async ({ params }, reply) => {
    const link = links.find(params.key);
    if (link) return sendAsset(await assets.get(link.assetId), reply, requestSignal(reply, link.revoked));
    throw new PlugyardError('NOT_FOUND', 'This link has expired.', { hint: 'Open the asset again on the page.' });
  });

  async function sendAsset(asset: Asset, reply: FastifyReply, signal: AbortSignal): Promise<FastifyReply> {
    const { headers } = reply.request;
    // An asset never changes.
    const etag = `"${asset.id}"`;
    const ranges =
      headers.range && (headers['if-range'] ?? etag) === etag
        ? parseRange(asset.size, headers.range, { combine: true })
        : undefined;
    if (ranges === -1) return reply.code(416).header('content-range', `bytes */${asset.size}`).send();
    const range = Array.isArray(ranges) && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
    const bytes = addAbortSignal(signal, Readable.from(await assets.read(asset.id, range), { objectMode: false }));
    if (range) reply.code(206).header('content-range', `bytes ${range.start}-${range.end}/${asset.size}`);
    return reply
      .headers({
        'content-type': asset.mimeType,
        'content-length': range ? range.end - range.start + 1 : asset.size,
        'content-disposition': contentDisposition(asset.name),
        // A plugin made these bytes, so a browser must never run them as a page of ours.
        'content-security-policy': "sandbox; default-src 'none'",
        'accept-ranges': 'bytes',
        etag,
      })
      .send(bytes);
  }
}
