import type { IncomingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';
import { type Asset, PlugyardError } from '@plugyard/core';
import contentDisposition from 'content-disposition';
import type { FastifyInstance, FastifyReply } from 'fastify';
import parseRange from 'range-parser';
import { z } from 'zod';
import { AssetLinks } from '../access/asset-links.js';
import { agentCaller, maySee } from '../access/client.js';
import { type AppParts, identify, whenGone } from './app-parts.js';
import { parseParams } from './operation-routes.js';
import { locale } from './params.js';

const UPLOAD = z.strictObject({ name: z.string().min(1) });
const PACKAGE_UPLOAD = UPLOAD.extend({ locale });

/** Bytes in and out, as streams. Give it a scope of its own, since it takes over the parsing of bodies. */
export function addAssetRoutes(app: FastifyInstance, parts: AppParts): void {
  const { assets, plugins, tools } = parts.api;
  const onRequest = identify(parts, 'any');
  const forOwner = { onRequest: identify(parts, 'owner') };
  app.removeAllContentTypeParsers();
  // A form's envelope would be stored as part of the file.
  app.addContentTypeParser('multipart/form-data', (_request, _body, done) => {
    const hint = "Send the file's bytes as the whole body. With curl: -X POST -T FILE";
    done(new PlugyardError('INPUT_INVALID', 'An upload cannot be a multipart form.', { hint }));
  });
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  app.post('/api/assets', { onRequest }, async ({ client, query, raw }, reply) => {
    if (client.readOnly) throw new PlugyardError('NOT_ALLOWED', 'This token is read-only.');
    const { name } = parseParams(UPLOAD, query);
    // The request must outlive a failed write, or the client would never hear why.
    return assets.addBytes(raw.iterator({ destroyOnReturn: false }), { name, signal: whenGone(reply) });
  });

  app.post('/api/plugins/upload', forOwner, async ({ query, raw }, reply) =>
    plugins.previewUpload(raw.iterator({ destroyOnReturn: false }), {
      ...parseParams(PACKAGE_UPLOAD, query),
      signal: whenGone(reply),
    }),
  );

  app.get<{ Params: { id: string } }>(
    '/api/assets/:id/content',
    { onRequest },
    async ({ client, params, headers }, reply) => {
      const asset = await assets.get(params.id);
      if (!maySee(client, asset, client.plugins ? await tools.list(agentCaller(client)) : [])) {
        throw new PlugyardError('NOT_ALLOWED', 'This token reads only the assets that its own plugins made.');
      }
      return sendAsset(asset, headers, reply);
    },
  );

  const links = new AssetLinks();
  app.post<{ Params: { id: string } }>('/api/assets/:id/link', forOwner, async ({ params }) => ({
    path: `/files/${links.issue((await assets.get(params.id)).id)}`,
  }));
  app.get<{ Params: { key: string } }>('/files/:key', async ({ params, headers }, reply) =>
    sendAsset(await assets.get(links.assetIdOf(params.key)), headers, reply),
  );

  async function sendAsset(asset: Asset, headers: IncomingHttpHeaders, reply: FastifyReply): Promise<FastifyReply> {
    // An asset never changes.
    const etag = `"${asset.id}"`;
    const ranges =
      headers.range && (headers['if-range'] ?? etag) === etag
        ? parseRange(asset.size, headers.range, { combine: true })
        : undefined;
    if (ranges === -1) return reply.code(416).header('content-range', `bytes */${asset.size}`).send();
    const range = Array.isArray(ranges) && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
    const bytes = Readable.from(await assets.read(asset.id, range), { objectMode: false });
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
