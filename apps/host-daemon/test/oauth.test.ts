import { expect, test } from 'vitest';
import { openDaemon } from '../../../test/support/daemon.ts';
import { OWNER } from '../../../test/support/host.ts';
import { approve, remotePlugin, serveOAuth } from '../../../test/support/oauth.ts';
import { openTerminal } from './chats.ts';

test('a link in the chat signs in, by the redirect route or by a paste, and the chat hears of a sign-out', async () => {
  const { mcp, grant, grants } = await serveOAuth();
  const { api, url, install, logLines } = await openDaemon();
  await install(remotePlugin(mcp));
  await api.plugins.grant('crm', grant);
  const { write, reply, events } = await openTerminal(api);
  async function askForLink() {
    await write('/plugins login crm');
    return approve(/<(.+)>/.exec(await reply('To sign in to crm'))![1]!);
  }

  const redirect = await askForLink();
  expect(redirect).toContain(`${url}/oauth/callback?`);
  for (const wrong of [redirect.replace('state=', 'state=0'), `${url}/oauth/callback`])
    expect((await fetch(wrong)).status).toBe(400);
  const page = await fetch(redirect);
  expect([page.headers.get('content-type'), await page.text()]).toEqual([
    'text/plain; charset=utf-8',
    expect.stringContaining('Signed in'),
  ]);
  await reply('Signed in to crm.');

  grants.clear();
  for (const _ of [1, 2]) await api.tools.call('crm__whoami', {}, OWNER);
  await reply('To sign in again, send `/plugins login crm`');

  const pasted = await askForLink();
  await write('what now?');
  await reply('Paste the whole address');
  await write(pasted);
  await reply('Signed in to crm.');
  expect(await api.tools.call('crm__whoami', {}, OWNER)).toMatchObject({ text: 'ann' });
  expect(JSON.stringify(events).match(/was signed out/g)).toHaveLength(1);
  expect(logLines.join()).not.toMatch(/(token|code)-[\da-f]{8}/);
});
