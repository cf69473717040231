// An MCP server on loopback that wants an OAuth token, and is its own authorization server.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { KEEPS_CONNECTIONS } from './setup.mjs';
import { answer } from './sized-servers.mjs';

/**
 * It signs anyone in. A token lasts for `seconds`, and a refresh token works once. With `uses`, every other token comes
 * with no lifetime and ends after that many requests, so that a client learns of its end only from a 401.
 */
export async function protectedServer(size, { seconds = 3600, uses } = {}) {
  const counts = { issued: 0, renewed: 0, expired: 0 };
  const accessTokens = new Map();
  const refreshTokens = new Set();

  function issue(form) {
    if (form.get('grant_type') === 'refresh_token') {
      if (!refreshTokens.delete(form.get('refresh_token'))) return [400, { error: 'invalid_grant' }];
      counts.renewed++;
    }
    const isCounted = counts.issued++ % 2 === 0 && uses !== undefined;
    const tokens = { token_type: 'Bearer', access_token: randomUUID(), refresh_token: randomUUID() };
    refreshTokens.add(tokens.refresh_token);
    const endsAt = Date.now() + seconds * 1000;
    let usesLeft = uses;
    accessTokens.set(`Bearer ${tokens.access_token}`, () => (isCounted ? usesLeft-- > 0 : Date.now() < endsAt));
    return [200, isCounted ? tokens : { ...tokens, expires_in: seconds }];
  }

  async function serveMcp(request) {
    const isValid = accessTokens.get(request.headers.authorization);
    if (!isValid?.()) {
      if (isValid) counts.expired++;
      return [401, '', { 'www-authenticate': 'Bearer' }];
    }
    const message = await json(request);
    return message.id === undefined ? [202] : [200, answer(message, size)];
  }

  /** Each gives a status, a body and headers. */
  const routes = {
    'GET /.well-known/oauth-protected-resource/mcp': () => [200, { resource: url, authorization_servers: [origin] }],
    'GET /.well-known/oauth-authorization-server': () => [
      200,
      {
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      },
    ],
    'GET /authorize': (_, query) => {
      const result = new URLSearchParams({ code: randomUUID(), state: query.get('state') });
      return [302, '', { location: `${query.get('redirect_uri')}?${result.toString()}` }];
    },
    'POST /token': async (request) => issue(new URLSearchParams(await text(request))),
    'POST /mcp': serveMcp,
  };

  async function handle(request, response) {
    const { pathname, searchParams } = new URL(request.url, origin);
    const [status, body = '', headers] = (await routes[`${request.method} ${pathname}`]?.(request, searchParams)) ?? [
      405,
    ];
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  }
  const server = createServer(KEEPS_CONNECTIONS, (request, response) => void handle(request, response));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const url = `${origin}/mcp`;
  return { url, counts, stop: () => server[Symbol.asyncDispose]() };
}
