// The client that the conformance suite starts: a real host, and an owner who does what each error's remedy says.
import { folder, hostWith } from '../bench/support/setup.mjs';

const MAX_SIGN_INS = 3;
const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const given = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const client = {
  clientId: scenario === 'auth/basic-cimd' ? 'https://conformance-test.local/client-metadata.json' : given.client_id,
  clientSecret: given.client_secret,
  privateKey: given.private_key_pem,
  issuer: given.issuer,
};

const runtime = { kind: 'mcp', transport: 'http', url: process.argv.at(-1) };
const manifest = { id: 'server', name: 'Server', version: '1.0.0', runtime, tools: { expose: 'all' } };
const { host } = await hostWith([folder({ 'mosael.plugin.json': manifest })], { jail: false });
try {
  for (let signIns = 0; ; signIns++) {
    const { error } = await host.tools.call('server__test-tool', {}, { role: 'owner' });
    if (!error) break;
    // A server with no metadata at all looks like one that wants an API key, so the owner has to know better.
    const isKnown = scenario === 'auth/2025-03-26-oauth-endpoint-fallback';
    if ((error.remedy?.action !== 'login' && !isKnown) || signIns === MAX_SIGN_INS) throw new Error(error.message);
    await signIn().catch(grantAndRetry);
  }
} finally {
  await host.close();
}

/** The suite's authorization servers are on other ports of loopback. */
async function grantAndRetry(error) {
  if (error.remedy?.action !== 'grant') throw error;
  await host.plugins.grant('server', { hosts: [error.remedy.grant.target] });
  await signIn();
}

async function signIn() {
  if (scenario.startsWith('auth/client-credentials')) return host.oauth.signInAsClient('server', client);
  // The suite approves at once, and redirects to the host's own listener.
  await fetch((await host.oauth.begin('server', client)).url);
  return host.oauth.wait('server');
}
