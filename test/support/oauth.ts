import { createHash, randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { serve } from './loopback.ts';
import { mosaelManifest } from './manifests.ts';

/** A plugin for the MCP server at `url`. */
export function remotePlugin(url: string, { headers, ...fields }: Record<string, object> = {}) {
  const runtime = { kind: 'mcp', transport: 'http', url, headers };
  return { 'mosael.plugin.json': mosaelManifest({ id: 'crm', runtime, tools: { expose: 'all' }, ...fields }) };
}

const sendJson = (response: ServerResponse, status: number, body: object) =>
  void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

interface Protection {
  issuer: () => string;
  /** Nothing for a token that is not valid. */
  identify: (token: string) => Promise<{ user: string; scope: string } | undefined>;
}

/** An MCP server that wants a token. `whoami` names its user, `write` needs the scope `write`, and `leak` repeats it. */
export async function serveProtected({ issuer, identify }: Protection) {
  const seen = { handshakes: 0, refusals: 0 };
  async function handle(request: IncomingMessage, response: ServerResponse) {
    if (request.url === '/metadata')
      return sendJson(response, 200, { resource: mcp, authorization_servers: [issuer()] });
    if (request.url !== '/mcp' || request.method !== 'POST') return void response.writeHead(405).end();
    const challenge = (status: number, more: string) => {
      seen.refusals++;
      response.writeHead(status, { 'www-authenticate': `Bearer resource_metadata="${url}/metadata", ${more}` }).end();
    };
    const token = request.headers.authorization?.replace('Bearer ', '') ?? '';
    const account = token ? await identify(token) : undefined;
    if (!account) return challenge(401, 'scope="read"');
    const { id, method, params } = (await json(request)) as any;
    const answer = (result: object) => sendJson(response, 200, { jsonrpc: '2.0', id, result });
    if (id === undefined) return void response.writeHead(202).end();
    if (method === 'initialize') {
      seen.handshakes++;
      return answer({
        protocolVersion: '2025-11-25',
        capabilities: { tools: {} },
        serverInfo: { name: 'crm', version: '1' },
      });
    }
    if (method === 'tools/list')
      return answer({ tools: ['whoami', 'write', 'leak'].map((name) => ({ name, inputSchema: { type: 'object' } })) });
    if (method !== 'tools/call')
      return sendJson(response, 200, { jsonrpc: '2.0', id, error: { code: -32601, message: 'No such method.' } });
    if (params.name === 'write' && !account.scope.includes('write'))
      return challenge(403, 'error="insufficient_scope", scope="write"');
    answer({ content: [{ type: 'text', text: params.name === 'leak' ? token : account.user }] });
  }
  const { url, port } = await serve((request, response) => void handle(request, response));
  const mcp = `${url}/mcp`;
  return { mcp, port, seen };
}

/**
 * An authorization server that a test can break, and a protected MCP server. It approves at once, as `control.user`.
 * A refresh token works once, and using it again ends the whole grant.
 */
export async function serveOAuth() {
  const control = {
    user: 'ann',
    expiresIn: 3600,
    /** Answers the token endpoint in its place. */
    failWith: undefined as ((response: ServerResponse) => void) | undefined,
    beforeTokens: async () => {},
    metadata: {},
  };
  const requests: { path: string; form: URLSearchParams; authorization?: string }[] = [];
  type Grant = { user: string; scope: string; access?: string; refresh?: string; code?: string; challenge?: string };
  const grants = new Set<Grant>();
  const find = (key: keyof Grant, value: string | null) => [...grants].find((grant) => grant[key] === value);

  function grantFor(form: URLSearchParams, authorization?: string): Grant | undefined {
    if (form.get('grant_type') === 'client_credentials') {
      const isKnown = authorization === `Basic ${btoa('robot:robot-secret')}`;
      return isKnown ? { user: 'robot', scope: form.get('scope') ?? '' } : undefined;
    }
    if (form.has('refresh_token')) {
      const grant = find('refresh', form.get('refresh_token'));
      if (!grant) grants.clear();
      return grant;
    }
    const grant = find('code', form.get('code'));
    const challenge = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    return grant?.challenge === challenge ? grant : undefined;
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const { pathname: path, searchParams: query } = new URL(request.url ?? '', issuer);
    const body = await text(request);
    const form = request.method === 'GET' ? query : new URLSearchParams(body);
    const { authorization } = request.headers;
    requests.push({ path, form, authorization });
    if (path === '/register') return sendJson(response, 201, { ...JSON.parse(body), client_id: randomUUID() });
    if (path === '/revoke') {
      grants.delete(find('refresh', form.get('token'))!);
      return void response.end();
    }
    if (path === '/authorize') {
      const code = `code-${randomUUID()}`;
      grants.add({
        user: control.user,
        scope: query.get('scope') ?? '',
        code,
        challenge: query.get('code_challenge')!,
      });
      const location = `${query.get('redirect_uri')}?code=${code}&state=${query.get('state')}`;
      return void response.writeHead(302, { location }).end();
    }
    if (path === '/token') {
      if (control.failWith) return control.failWith(response);
      const grant = grantFor(form, authorization);
      if (!grant)
        return sendJson(response, 400, {
          error: 'invalid_grant',
          error_description: `Not ${form.get('refresh_token')}`,
        });
      const refresh = grant.user === 'robot' ? undefined : `token-${randomUUID()}`;
      grants.add(Object.assign(grant, { code: undefined, access: `token-${randomUUID()}`, refresh }));
      await control.beforeTokens();
      return sendJson(response, 200, {
        access_token: grant.access,
        refresh_token: refresh,
        token_type: 'Bearer',
        expires_in: control.expiresIn,
      });
    }
    sendJson(response, 200, {
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      registration_endpoint: `${issuer}/register`,
      revocation_endpoint: `${issuer}/revoke`,
      response_types_supported: ['code'],
      ...control.metadata,
    });
  }
  const { url: issuer, port } = await serve((request, response) => void handle(request, response));
  const server = await serveProtected({ issuer: () => issuer, identify: async (token) => find('access', token) });
  return {
    ...server,
    issuer,
    /** What an instance must be granted, since the authorization server is on loopback. */
    grant: { hosts: [`127.0.0.1:${port}`] },
    control,
    grants,
    requests,
    renewals: () => requests.filter(({ form }) => form.has('refresh_token')).length,
    expireTokens: () => grants.forEach((grant) => delete grant.access),
  };
}

/** Opens a sign-in's address, and gives the one that the browser is sent on to. */
export async function approve(url: string) {
  return (await fetch(url, { redirect: 'manual' })).headers.get('location')!;
}
