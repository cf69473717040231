import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { serveModel } from '../../apps/host-daemon/test/model.ts';
import { tempDir } from '../support/files.ts';
import { openHost } from '../support/host.ts';
import { mercuryManifest } from '../support/manifests.ts';

const example = (path: string) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));

/** It adds a task when asked to, and otherwise repeats what it was last told. */
async function serveRepeatingModel() {
  const { env, requests } = await serveModel((last) =>
    last === 'Note the milk.' ? { tool: 'todo__add', input: { title: 'Buy milk' } } : `**Heard** ${last}`,
  );
  return { env: { ...env, MODEL: 'scripted' }, requests };
}

test.each([
  ['y\n', /^\*\*Heard\*\* .*Buy milk/s],
  ['n\n', /^\*\*Heard\*\* .*not approve/s],
])('embed asks before the model runs a tool, and obeys the answer %j', async (answer, expected) => {
  const { env } = await serveRepeatingModel();
  const args = [example('embed/dist/main.js'), join(tempDir(), 'home'), example('todo'), 'Note the milk.'];
  const running = promisify(execFile)(process.execPath, args, { env });
  running.child.stdin?.end(answer);

  const { stdout, stderr } = await running;
  expect(stderr).toContain('Run todo__add {"title":"Buy milk"}?');
  expect(stdout).toMatch(expected);
});

/** Plays an owner who asks for a task, approves it, and then quotes the reply once. */
const CHANNEL = {
  'mercury-plugin.json': mercuryManifest({
    engines: { mercury: '>=1.4.0', pluginApi: '^1.1.0' },
    server: { command: 'node', args: ['server.mjs'] },
    contributes: { channel: { type: 'whatsapp' } },
    settings: { fields: { owner: { type: 'string', default: '+15550100001' } } },
  }),
  'server.mjs': `
    import { createInterface } from 'node:readline';
    const owner = '15550100001@s.whatsapp.net';
    const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
    const write = (id, text) => send({ method: 'mercury/channel/message', params: { id, chatId: owner, senderId: owner, text } });
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method, params } = JSON.parse(line);
      if (id) send({ id, result: method === 'tools/list' ? { tools: [] } : {} });
      if (method === 'notifications/initialized') write('ask', 'Note the milk.');
      if (method !== 'mercury/channel/send') continue;
      if (params.text.startsWith('*Heard*')) write('quote', 'I got: ' + params.text);
      else write('approve', '1');
    }`,
};

test('own-agent answers a chat with its own agent, asks the owner there, and stops cleanly', async () => {
  const { host, home } = await openHost();
  await host.plugins.install(example('todo'));
  await host.plugins.install(tempDir(CHANNEL), { start: false });
  await host.close();
  const { env, requests } = await serveRepeatingModel();

  const child = spawn(process.execPath, [example('own-agent/dist/main.js'), home], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(child, 'exit');
  onTestFinished(() => void child.kill());

  await expect.poll(() => requests.at(-1)?.messages.at(-1).content).toMatch(/^I got: \*Heard\* .*Buy milk/s);
  expect(requests.at(-1).messages[0]).toEqual({ role: 'user', content: 'Note the milk.' });
  child.kill();
  expect(await exited).toEqual([0, null]);
});
