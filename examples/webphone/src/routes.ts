import { createReadStream } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import mime from 'mime';
import { z } from 'zod';
import type { Chat, Upload } from './chat.js';
import type { Links } from './links.js';
import { MAX_FILE_BYTES, MAX_FILES, MAX_TEXT_LENGTH, MAX_UPLOAD_BYTES } from './protocol.js';

/** Path to content, filled in by build.mjs. */
declare const PAGE_FILES: Record<string, string>;

const MAX_CODE_BYTES = 100;
/** For the text and the form's own framing. */
const FORM_ALLOWANCE_BYTES = 2 ** 20;

const uploadSchema = z.object({
  id: z.uuid(),
  text: z.string().max(MAX_TEXT_LENGTH),
  isVoiceNote: z.boolean(),
  lastShownId: z.uuid().optional(),
  files: z.array(z.file().max(MAX_FILE_BYTES)).max(MAX_FILES),
});

/** An answer whose message the page shows. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export async function route(
  request: IncomingMessage,
  response: ServerResponse,
  { links, chat }: { links: Links; chat: Chat },
): Promise<void> {
  const [path = ''] = (request.url ?? '').split('?');
  const target = `${request.method} ${path}`;

  if (request.method === 'GET' && Object.hasOwn(PAGE_FILES, path)) {
    response.setHeader('content-type', `${mime.getType(path) ?? 'text/html'}; charset=utf-8`);
    return void response.end(PAGE_FILES[path]);
  }
  if (target === 'POST /link') {
    const token = links.redeem((await readBody(request, MAX_CODE_BYTES)).toString(), request.headers['user-agent']);
    if (!token) throw new Refusal(403, 'That code is wrong, used or expired. Check it, or pair again for a new one.');
    return void response.end(token);
  }

  // Not a cookie: browsers send those to every port of 127.0.0.1, and so to other plugins' pages.
  if (!links.has(request.headers.authorization?.replace(/^Bearer /, '') ?? ''))
    throw new Refusal(401, 'This browser is not linked.');

  if (target === 'POST /messages') {
    await chat.receive(await readUpload(request));
    return void response.writeHead(204).end();
  }
  const file = target.startsWith('GET /files/') && chat.findFile(path.slice('/files/'.length));
  if (!file) throw new Refusal(404, 'There is nothing at this address.');
  await pipeline(createReadStream(file), response.setHeader('content-type', 'application/octet-stream'));
}

async function readUpload(request: IncomingMessage): Promise<Upload> {
  const body = await readBody(request, MAX_UPLOAD_BYTES + FORM_ALLOWANCE_BYTES);
  try {
    const headers = { 'content-type': request.headers['content-type'] ?? '' };
    const form = await new Response(body, { headers }).formData();
    // The text travels as JSON, since a form would rewrite its line breaks.
    return uploadSchema.parse({ ...JSON.parse(form.get('message') as string), files: form.getAll('file') });
  } catch (error) {
    throw new Refusal(400, error instanceof z.ZodError ? z.prettifyError(error) : 'The message could not be read.');
  }
}

/** Node reads no more than the declared length, so checking that is enough. */
function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const length = request.headers['content-length'];
  if (length === undefined) throw new Refusal(411, 'The request must state its length.');
  if (Number(length) > maxBytes)
    throw new Refusal(413, `The request has ${length} bytes, and the limit is ${maxBytes}.`);
  return buffer(request);
}
