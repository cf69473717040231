import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findDaemon } from '@plugyard/host-daemon/client';
import { expect, onTestFinished, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { serve } from '../../../test/support/loopback.ts';
import { initialize, rawHttp, rpc } from './gateway-support.ts';

const SCRIPT = [initialize(), rpc(1, 'tools/list')].map((message) => `${JSON.stringify(message)}\n`).join('');

/** For a command that leaves a daemon behind. */
function openCliWithoutDaemon(env: Record<string, string>) {
  const cli = openCli(env);
  const addressFile = join(cli.home, 'daemon.json');
  onTestFinished(async () => {
    const { pid } = JSON.parse(readFileSync(addressFile, 'utf8'));
    process.kill(pid);
    await expect.poll(() => existsSync(addressFile)).toBe(false);
  });
  return cli;
}

test('several at once start one daemon, on another port if the usual one is taken, and print only protocol', async () => {
  const taken = await serve((_, response) => response.end());
  const cli = openCliWithoutDaemon({ PLUGYARD_PORT: String(taken.port) });
  for (const { code, stdout, stderr } of await Promise.all([1, 2, 3].map(() => cli.pipe(SCRIPT, 'mcp')))) {
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([
      { id: 0, result: { serverInfo: { name: 'plugyard' } } },
      { id: 1, result: { tools: [] } },
    ]);
  }
  expect(readFileSync(join(cli.home, 'daemon.log'), 'utf8').match(/Listening/g)).toHaveLength(1);
  expect(await findDaemon(cli.home)).toBeDefined();
});

test("a client's token never becomes the owner's token of the daemon that it starts", async () => {
  const { api, daemon, home } = await openDaemon();
  const { token } = await api.tokens.create('reader', { readOnly: true });
  await daemon.close();
  const cli = openCliWithoutDaemon({ PLUGYARD_HOME: home, PLUGYARD_TOKEN: token, PLUGYARD_PORT: '0' });
  expect((await cli.pipe(SCRIPT, 'mcp')).code).toBe(0);
  const listing = await fetch(`${(await findDaemon(cli.home))!.url}/api/tokens/list`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: '{}',
  });
  expect(listing.status).toBe(403);
});

test('it ends when its input is empty, and when it is told to', async () => {
  const cli = openCliWithoutDaemon({ PLUGYARD_PORT: '0' });
  expect(await cli.run('mcp')).toEqual({ code: 0, stdout: '', stderr: '' });
  const child = cli.start(['mcp']);
  child.stdin.write(SCRIPT);
  await once(child.stdout, 'data');
  child.kill();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('a wrong token, and one that is revoked, are errors on stderr', async () => {
  const { home, api } = await openDaemon();
  const refused = await openCli({ PLUGYARD_HOME: home, PLUGYARD_TOKEN: 'wrong' }).pipe(SCRIPT, 'mcp');
  expect(refused).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/token is wrong/) });

  const { token } = await api.tokens.create('editor');
  const child = openCli({ PLUGYARD_HOME: home, PLUGYARD_TOKEN: token }).start(['mcp']);
  const ended = Promise.all([text(child.stderr), once(child, 'exit')]);
  child.stdin.write(SCRIPT);
  await once(child.stdout, 'data');
  await api.tokens.revoke('editor');
  expect(await ended).toEqual([expect.stringMatching(/token is wrong/), [1, null]]);
});

test("a printed snippet works as it is, and never holds the owner's token", async () => {
  const daemon = await openDaemon();
  const cli = openCli({ PLUGYARD_HOME: daemon.home });
  const stdio = JSON.parse((await cli.run('mcp', '--print-config', 'cursor')).stdout).mcpServers.plugyard;
  expect(stdio).toMatchObject({ command: process.execPath, env: { PLUGYARD_HOME: daemon.home } });
  expect((await openCli(stdio.env).pipe(SCRIPT, ...stdio.args.slice(1))).stdout).toContain('"tools":[]');
  expect(await daemon.api.tokens.list()).toEqual([]);

  const http = (await cli.json('mcp', '--print-config', 'vscode', '--http')).servers.plugyard;
  expect(http).toMatchObject({ type: 'http', url: `${daemon.url}/mcp?max-name-length=48` });
  const token = http.headers.Authorization.replace('Bearer ', '');
  expect((await rawHttp({ ...daemon, token }).send(initialize())).status).toBe(200);
  expect((await daemon.post('tokens/list', {}, token)).status).toBe(403);
  expect(await daemon.api.tokens.list()).toMatchObject([{ name: 'vscode', isOwner: false, showsForms: true }]);
  expect((await cli.run('mcp', '--print-config', 'zed', '--http')).stderr).toMatch(/--shows-forms.*counts/s);

  expect((await cli.run('mcp', '--print-config', 'codex', '--http')).stdout).toMatch(
    /^\[mcp_servers\.plugyard\]\nurl = "http:.*"\n.*\n\n\[mcp_servers\.plugyard\.http_headers\]\nAuthorization = "Bearer \S+"\n/,
  );
  expect((await cli.run('mcp', '--print-config', 'claude-desktop', '--http')).code).toBe(2);
});
