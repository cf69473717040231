import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { messageOf } from 'channel-kit';
import { WebSocketServer } from 'ws';
import type { Chat } from './chat.js';
import type { Links } from './links.js';
import { type Pages, tell } from './pages.js';
import type { Phone } from './phone.js';
import { NOT_LINKED } from './protocol.js';
import { Refusal, route } from './routes.js';

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; " +
    "media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

interface Site {
  port: number;
  addresses: URL[];
  links: Links;
  chat: Chat;
  pages: Pages;
  phone: Phone;
}

/** Where the page may be opened. The first is the one to give the owner. */
export function addressesOf({ port, publicUrl }: { port: number; publicUrl: string }): [URL, ...URL[]] {
  if (!Number.isInteger(port) || port < 1024 || port > 65_535)
    throw new Error(`The "port" setting is ${port}. Set it to a whole number from 1024 to 65535.`);
  const local = [new URL(`http://127.0.0.1:${port}`), new URL(`http://localhost:${port}`)] as const;
  if (!publicUrl) return [...local];
  const url = URL.canParse(publicUrl) ? new URL(publicUrl) : undefined;
  if (url?.protocol !== 'https:' || url.pathname !== '/')
    throw new Error('The "publicUrl" setting must be an HTTPS address with no path, such as https://chat.example.com.');
  return [url, ...local];
}

export async function serve({ port, addresses, links, chat, pages, phone }: Site): Promise<void> {
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const handled = isOwn(request, addresses)
      ? route(request, response, { links, chat })
      : Promise.reject(new Refusal(403, 'This is not an address of the page. See the "publicUrl" setting.'));
    handled.catch((error) => {
      if (!(error instanceof Refusal)) console.error(messageOf(error));
      if (response.headersSent) return void response.destroy();
      const { status, message } = error instanceof Refusal ? error : new Refusal(500, 'The server failed.');
      response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(message);
    });
  });

  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: 2 ** 20,
    verifyClient: ({ req }: { req: IncomingMessage }) => isOwn(req, addresses),
  });
  server.on('upgrade', (request, socket, head) =>
    sockets.handleUpgrade(request, socket, head, (page) => {
      page.on('error', (error) => console.error(error.message));
      // A browser can set no other header on a WebSocket, and a token in the URL would reach a proxy's log.
      const token = request.headers['sec-websocket-protocol']?.split(',')[1]?.trim() ?? '';
      if (!links.has(token)) return page.close(NOT_LINKED);
      pages.add(page, token);
      tell(page, { type: 'history', messages: chat.messages });
      phone.attach(page);
    }),
  );

  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause) => {
    throw new Error(`Port ${port} cannot be used (${cause.code}). Choose another in the "port" setting.`, { cause });
  });
}

/** Host stops a site that points its own name at 127.0.0.1, and Origin stops one that calls across. */
function isOwn({ headers }: IncomingMessage, addresses: URL[]): boolean {
  return (
    addresses.some(({ host }) => host === headers.host) &&
    (headers.origin === undefined || addresses.some(({ origin }) => origin === headers.origin))
  );
}
