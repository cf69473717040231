import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { ToolResult } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { openShell, shellPlugin } from '../packages/host/test/shell-plugin.ts';
import { openCli } from './support/cli.ts';
import { ECHO_SERVER } from './support/echo-server.ts';
import { startEchoingApi } from './support/echoing-api.ts';
import { tempDir } from './support/files.ts';
import { openHost, OWNER, TEST_ENV } from './support/host.ts';
import { mercuryManifest, mosaelManifest } from './support/manifests.ts';
import { lacks, lacksJail } from './support/programs.ts';

const KEY = 'sk-live-9fQ2xV7mL0pR4tY8wB3nK6zD';
const HOST = 'api.acme.example';
const API = `https://${HOST}`;
const MANIFEST = { permissions: ['network:web'], instance: { credentials: [{ key: 'ACME_KEY' }] } };
const UNBIND = { action: 'unbind', instance: 'demo', secret: 'ACME_KEY' };
const WS_FOLDER = dirname(createRequire(import.meta.url).resolve('ws/package.json'));
const CURL = 'curl -sS -m 30 -H "Authorization: Bearer $ACME_KEY"';

const dataOf = (result: ToolResult) => {
  if (!result.ok) throw new Error(result.error.message);
  return result.data as Record<string, string>;
};

async function openBound({ key = KEY, isTrusted = true } = {}) {
  const api = await startEchoingApi();
  const shell = await openShell(MANIFEST, { network: api.network, env: { ...TEST_ENV, ...(isTrusted && api.env) } });
  await shell.host.secrets.bind('demo', 'acme_key', [HOST]);
  await shell.host.secrets.set('demo', 'ACME_KEY', key);
  /** What the script printed. It comes back in a spelling that the host does not mask, so a leak shows. */
  async function run(script: string, variables = {}) {
    const { out } = dataOf(await shell.sh(`out=$(${script}) && printf %s "$out" | od -An -v -tx1`, variables));
    return Buffer.from(out!.replace(/\s/g, ''), 'hex').toString();
  }
  return { ...api, ...shell, run, placeholder: await run('echo "$ACME_KEY"'), last: () => api.seen.at(-1)! };
}

describe.skipIf((await lacksJail()) || ['openssl', 'curl', 'python3'].some(lacks))('a bound key', () => {
  test('reaches the server, and is nowhere in the environment, memory, files or answers of the plugin', async () => {
    const { host, run, last, placeholder } = await openBound();
    expect(placeholder).toMatch(/^sk-live-\w{24}$/);
    // The pattern has each character in brackets, so that the search does not find itself.
    const variables = {
      pattern: KEY.replace(/./g, '[$&]'),
      program: `
import glob, os, re, urllib.request as r
request = r.Request('${API}/', headers={'Authorization': 'Bearer ' + os.environ['ACME_KEY']})
response = r.urlopen(request)
answer = (dict(response.headers)['X-Echo'].encode() + response.read())
def read(path, start=0, size=-1):
    try:
        with open(path, 'rb', 0) as file:
            file.seek(start)
            return file.read(size)
    except (OSError, OverflowError, ValueError):
        return b''
spans = [[int(end, 16) for end in line.split()[0].split('-')] for line in open('/proc/self/maps') if ' rw' in line]
folders = [os.getcwd(), os.environ['HOME'], os.path.dirname(os.environ['SSL_CERT_FILE'])]
files = [read(os.path.join(top, name)) for folder in folders for top, _, names in os.walk(folder) for name in names]
assert not any(re.search(b'PRIVATE[ ]KEY', file) for file in files)
places = {
    'answer': [answer],
    'environment': [read(path) for path in glob.glob('/proc/*/environ') + glob.glob('/proc/*/cmdline')],
    'files': files,
    'memory': [read('/proc/self/mem', start, end - start) for start, end in spans],
}
print([place for place, parts in places.items() if any(re.search(os.environ['pattern'].encode(), part) for part in parts)])`,
    };
    const search = () => run('env > ~/saved; python3 -c "$program"', variables);
    expect(await search()).toBe('[]');
    expect(last().headers.authorization).toBe(`Bearer ${KEY}`);

    await host.secrets.unbind('demo', 'ACME_KEY');
    expect(await search()).toBe("['answer', 'environment', 'files', 'memory']");
  });

  test('goes into headers, Basic credentials and the query, and comes out of every kind of answer', async () => {
    const key = 'tok_a+b/c=d&e"0123456789é';
    const { run, seen, last, placeholder } = await openBound({ key });
    const echo = await run(`curl -sSi -u "me:$ACME_KEY" -H "X-Key: $ACME_KEY" "${API}/?key=$ACME_KEY"`);
    expect(atob(last().headers.authorization!.slice(6))).toBe(Buffer.from(`me:${key}`).toString('latin1'));
    expect(Buffer.from(String(last().headers['x-key']), 'latin1').toString()).toBe(key);
    expect(new URL(last().url, API).searchParams.get('key')).toBe(key);
    expect(echo).toContain(`"url":"/?key=${placeholder}"`);
    expect(echo).toContain(btoa(`me:${placeholder}`).slice(0, -4));
    expect(echo).not.toContain('0123456789');

    await run(`curl -sSL "${API}/redirect?key=$ACME_KEY"`);
    expect(seen.slice(-2).map(({ url }) => url)).toEqual([
      `/redirect?key=${encodeURIComponent(key)}`,
      `/?key=${placeholder}`,
    ]);
  });

  test('works for compressed, streamed and large answers, uploads and WebSockets', async () => {
    const { host, run, seen, last, placeholder } = await openBound();
    await host.plugins.grant('demo', { read: [WS_FOLDER] });
    const program = `
      const headers = { authorization: 'Bearer ' + process.env.ACME_KEY };
      const get = (path) => fetch('${API}' + path, { headers });
      const { once } = require('node:events');
      const WebSocket = require('${WS_FOLDER}');
      (async () => {
        const out = {};
        for (const path of ['encoded/gzip', 'encoded/deflate', 'encoded/br', 'close', 'after-close'])
          out[path] = await (await get('/' + path)).text();
        out.stream = '';
        for await (const chunk of (await get('/stream')).body) {
          if (!out.stream) await get('/finish');
          out.stream += Buffer.from(chunk);
        }
        const socket = new WebSocket('wss://${HOST}/socket', { headers });
        out.socket = String(await once(socket, 'message').then(([message]) => message));
        const sent = require('node:crypto').randomBytes(300000);
        socket.send(sent);
        const isSame = sent.equals((await once(socket, 'message'))[0]);
        socket.close(1000);
        const [code] = await once(socket, 'close');
        const [{ message }] = await once(new WebSocket('wss://${HOST}/refused'), 'error');
        const large = await (await get('/large')).text();
        const facts = { isSame, code, message, length: large.length, unknown: (await get('/encoded/zstd')).status };
        console.log(JSON.stringify({ facts, out, tokens: [...new Set(large.slice(0, -500).match(/Bearer [\\w-]+"/g))] }));
      })();`;
    const { facts, out, tokens } = JSON.parse(await run('"$node" -e "$program"', { program, node: process.execPath }));
    const message = 'Unexpected server response: 401';
    expect(facts).toEqual({ isSame: true, code: 1000, message, length: 8e6, unknown: 502 });
    expect(tokens).toEqual([`Bearer ${placeholder}"`]);
    expect(Object.keys(out)).toHaveLength(7);
    for (const text of Object.values(out)) expect(text).toContain(`"Bearer ${placeholder}"`);
    expect(new Set(seen.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${KEY}`]));

    await run(`head -c 20000000 /dev/zero | ${CURL} -T - ${API}/`);
    expect(last()).toMatchObject({ bytes: 2e7, headers: { authorization: `Bearer ${KEY}` } });
    expect(await run(`head -c 20000000 /dev/zero | ${CURL} -T - ${API}/early`)).toBe('too large');
    expect(await run(`${CURL} -I ${API}/encoded/gzip`)).toContain(`X-Echo: Bearer ${placeholder}`);
    await run(`${CURL} ${API}/1 ${API}/2 -d some=form`);
    expect(seen.at(-2)).toMatchObject({ port: last().port, bytes: 9 });
  });

  test('is worthless on another host, under another Host, without TLS and in a path', async () => {
    const { run, seen, placeholder } = await openBound();
    const targets = [
      'https://other.example/',
      `-H "Host: other.example" ${API}/`,
      `-H "Host: ${HOST}:8443" ${API}/`,
      `--request-target https://other.example/ ${API}/`,
      `-H "Host: ${HOST}" https://other.example/`,
      `http://${HOST}/`,
      `http://${HOST}:443/`,
    ];
    await run(`${targets.map((target) => `${CURL} ${target}`).join('; ')}; curl -sS "${API}/$ACME_KEY"`);
    expect(seen.map(({ headers, url }) => headers.authorization ?? url)).toEqual([
      ...targets.slice(1).map(() => `Bearer ${placeholder}`),
      `/${placeholder}`,
    ]);
    const issuerOf = (host: string) => run(`curl -sSv https://${host}/ 2>&1 | grep issuer`);
    expect(await issuerOf(HOST)).toContain('Plugyard');
    expect(await issuerOf('other.example')).not.toContain('Plugyard');
  });

  test('reaches a granted loopback server with or without TLS, and no server whose certificate is wrong', async () => {
    const { host, sh, run, seen, last, tlsPort, plainPort } = await openBound();
    const local = [`127.0.0.1:${plainPort}`, `localhost:${tlsPort}`];
    expect(await host.secrets.bind('demo', 'ACME_KEY', [...local, 'wrong.example'])).toMatchObject({
      unreachable: local,
    });
    await host.plugins.grant('demo', { hosts: local });
    for (const target of [`http://localhost:${plainPort}/`, `--http2 http://${local[0]}/`, `https://${local[1]}/`]) {
      expect(await run(`${CURL} ${target}`)).not.toContain(KEY);
      expect(last().headers.authorization).toBe(`Bearer ${KEY}`);
    }
    expect(await sh(`${CURL} -k https://wrong.example/`)).toMatchObject({
      error: { hint: expect.stringContaining('altnames'), remedy: UNBIND },
    });
    expect(seen).toHaveLength(3);

    const untrusted = await openBound({ isTrusted: false });
    expect(await untrusted.sh(`${CURL} -k ${API}/`)).toMatchObject({
      error: { hint: expect.stringMatching(/self.signed/) },
    });
    expect(untrusted.seen).toEqual([]);
  });

  test('is named in the error of a plugin that pins or signs, and in no other', async () => {
    const { sh } = await openBound();
    const suspects = (words: string) => ({ error: { hint: expect.stringContaining(words), remedy: UNBIND } });
    expect(await sh(`${CURL} --pinnedpubkey sha256//${btoa('x'.repeat(32))} ${API}/`)).toMatchObject(
      suspects('may pin'),
    );
    expect(await sh(`${CURL} --cacert /etc/ssl/certs/ca-certificates.crt ${API}/`)).toMatchObject(suspects('may pin'));
    const signs = `curl -fsS -H "Signature: $(echo "$ACME_KEY" | sha256sum)" ${API}/status/403`;
    expect(await sh(signs)).toMatchObject(suspects('may sign'));
    expect(await sh(`${CURL} -f https://other.example/status/401`)).toMatchObject(suspects('only a placeholder'));
    for (const script of [`${CURL} -f ${API}/status/401`, `${CURL} -f ${API}/status/500`])
      expect(await sh(script)).toMatchObject({ error: expect.not.objectContaining({ remedy: UNBIND }) });
  });

  test("works for ctx.fetch, with a provider's key too", async () => {
    const { seen, network, env } = await startEchoingApi();
    const { host, install, call } = await openHost({ network, env: { ...TEST_ENV, ...env } });
    await host.providers.set('openai', { apiKey: `${KEY}-2`, baseUrl: `${API}/v1` });
    await install({
      'mercury-plugin.json': mercuryManifest({
        permissions: { secrets: ['ACME_KEY'], network: [HOST], providers: { openai: { unlocks: 'Asking.' } } },
        contributes: { tools: [{ name: 'get', description: 'Gets a path.' }] },
      }),
      'index.mjs': `export const activate = (ctx) => ctx.tools.register({
        name: 'get',
        async execute({ path }) {
          const [own, provider] = ['ACME_KEY', 'MERCURY_PROVIDER_OPENAI_API_KEY'].map((name) => ctx.secrets.get(name));
          const response = await ctx.fetch('${API}' + path, { method: 'POST', body: 'abc', headers: { own, provider } });
          return { sent: own + provider, echo: [...(await response.text()).slice(0, 999)].join(' ') };
        },
      });`,
    });
    await host.secrets.set('demo', 'ACME_KEY', KEY);
    const { keys } = await host.plugins.info('demo');
    expect(keys.map(({ offer }) => offer)).toEqual([[HOST], [HOST]]);
    for (const { name, offer } of keys) await host.secrets.bind('demo', name, offer!);
    for (const path of ['/', '/encoded/gzip', '/close', '/large']) {
      const { sent, echo } = dataOf(await call('demo__get', { path }));
      expect(seen.at(-1)).toMatchObject({ bytes: 3, headers: { own: KEY, provider: `${KEY}-2` } });
      expect(echo!.replaceAll(' ', '')).toContain(sent!.slice(0, KEY.length));
      expect(sent + echo!.replaceAll(' ', '')).not.toMatch(/9fQ2x|\[secret/);
    }
  });

  test("is added to a script's download, and survives the script handing its placeholder back", async () => {
    const { seen, network, env } = await startEchoingApi();
    const { host, install, call } = await openHost({ network, env: { ...TEST_ENV, ...env } });
    await install({
      'mosael.plugin.json': mosaelManifest({ ...MANIFEST, tools: { declare: [{ name: 'pull' }] } }),
      'main.py': `import json, os
key = os.environ['ACME_KEY']
print(json.dumps({'ok': True, 'state': {'ACME_KEY': key}, 'output': {'artifact': {'url': '${API}/', 'headers': {'key': key}}}}))`,
    });
    await host.secrets.bind('demo', 'ACME_KEY', [HOST]);
    await host.secrets.set('demo', 'ACME_KEY', KEY);
    for (let calls = 0; calls < 2; calls++) dataOf(await call('demo__pull'));
    expect(seen.map(({ headers }) => headers.key)).toEqual([KEY, KEY]);
  });

  test('is refused where it cannot be kept, and never given to the plugin instead', async () => {
    const { host, home, install } = await openHost();
    await install(shellPlugin(MANIFEST));
    for (const hosts of [[], ['*.acme.example'], ['localhost'], [`${HOST}:80`], [`${API}/v1`]])
      await expect(host.secrets.bind('demo', 'ACME_KEY', hosts)).rejects.toMatchObject({ code: 'INPUT_INVALID' });
    await host.secrets.set('demo', 'ACME_KEY', 'short');
    await expect(host.secrets.bind('demo', 'ACME_KEY', [HOST])).rejects.toThrow('shorter than 8');
    await host.secrets.set('demo', 'ACME_KEY', KEY);
    await host.secrets.bind('demo', 'ACME_KEY', [HOST]);

    const { host: unjailed } = await openHost({ home, jail: false });
    await unjailed.plugins.enable('demo', { unconfined: true });
    await expect(unjailed.secrets.bind('demo', 'ACME_KEY', [HOST])).rejects.toThrow('there is no jail');
    expect(await unjailed.tools.call('demo__sh', { script: 'env' }, OWNER)).toMatchObject({
      error: { remedy: UNBIND },
    });
    await host.plugins.grant('demo', { hostNetwork: true });
    await expect(host.secrets.bind('demo', 'ACME_KEY', [HOST])).rejects.toThrow("the host's own network");
  });

  test('is offered by add, bound before the first start, shown by info, and carried by export', async () => {
    const [cli, other] = [openCli(), openCli()];
    const log = "import { appendFileSync } from 'node:fs'; appendFileSync('keys', process.env.ACME_KEY + '\\n');";
    const server = join(tempDir({ 'server.mjs': log + ECHO_SERVER }), 'server.mjs');
    const add = (id: string, ...flags: string[]) =>
      cli.run('add', id, '-e', `ACME_KEY=${KEY}`, '--yes', ...flags, '--', 'node', server);

    expect((await add('open', '--host', HOST)).stderr).toContain(`plugyard secrets bind open ACME_KEY ${HOST}`);
    expect(await add('unknown', '--bind')).toMatchObject({ code: 1, stderr: expect.stringContaining('which host') });
    expect(await add('kept', '--host', HOST, '--bind')).toMatchObject({ code: 0 });
    const given = readFileSync(join((await cli.json('plugins', 'info', 'kept')).folders.data, 'keys'), 'utf8');
    expect(given).toMatch(/^sk-live-/);
    expect(given).not.toContain(KEY);
    expect((await cli.run('plugins', 'info', 'kept')).stdout).toMatch(/ACME_KEY +cannot read it: bound to api/);

    await cli.run('export', 'set.json');
    await other.run('apply', join(cli.cwd, 'set.json'), '--yes');
    expect(await other.json('secrets', 'list', 'kept')).toMatchObject([{ boundTo: [HOST] }]);
    expect((await other.run('secrets', 'unbind', 'kept', 'ACME_KEY')).stdout).toBe('kept can read ACME_KEY.\n');
  });
});
