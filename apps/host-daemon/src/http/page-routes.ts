import { readdir, readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { FastifyInstance, FastifyReply } from 'fastify';

/** The page shows text that plugins wrote, so nothing but its own files may run, and no string may become markup. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "img-src 'self' data:",
  "media-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const HEADERS = {
  'content-security-policy': POLICY,
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
};

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/**
 * Serves `index.html`, and the files in `static/`, whose names hold a hash of their content. They are read once,
 * so no request reaches the file system, and an upgrade under a running daemon cannot mix two versions.
 */
export async function addPageRoutes(app: FastifyInstance, pageDir: string): Promise<void> {
  async function sender(file: string, headers = {}): Promise<(reply: FastifyReply) => FastifyReply> {
    const bytes = await readFile(join(pageDir, file));
    const type = TYPES[extname(file)] ?? 'application/octet-stream';
    return (reply) => reply.headers({ ...HEADERS, ...headers, 'content-type': type }).send(bytes);
  }

  for (const name of await readdir(join(pageDir, 'static'))) {
    const send = await sender(`static/${name}`, { 'cache-control': 'max-age=31536000, immutable' });
    app.get(`/static/${name}`, (_, reply) => send(reply));
  }
  const sendIndex = await sender('index.html');
  // The page has client-side routes. A program that probes for a file, as MCP clients do, must still get a 404.
  app.get('/*', ({ url, headers }, reply) => {
    const isView = url === '/' || (headers.accept?.includes('text/html') && !/^\/(api|static)\b/.test(url));
    return isView ? sendIndex(reply) : reply.callNotFound();
  });
}
