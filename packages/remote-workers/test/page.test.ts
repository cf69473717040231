import { expect, onTestFinished, test } from 'vitest';
import { openPage } from '../../../apps/web/test/page.ts';
import { openCli } from '../../../test/support/cli.ts';
import { BROWSER, lacks } from '../../../test/support/programs.ts';
import { startRedis, VERSION } from './cluster.ts';

test.skipIf(lacks('redis-server') || lacks(BROWSER))("the page shows the workers and the queue's depth", async () => {
  const redis = await startRedis();
  const { api, url, visit, see, page } = await openPage({ version: VERSION, queue: { url: redis.url } });
  const { token } = await api.tokens.create('rack', { isWorker: true });
  await visit('/system/workers');
  await see('No worker is connected');
  const worker = openCli({ PLUGYARD_TOKEN: token }).start([
    'worker',
    '--queue',
    redis.url,
    '--daemon',
    url,
    '--slots',
    '3',
  ]);
  onTestFinished(() => void worker.kill('SIGKILL'));
  await see('0 of 3 slots busy');
  const shown = await page.getByRole('list', { name: 'Queue and workers' }).innerText();
  expect(shown).toContain('0 calls waiting');
  expect(shown).not.toContain('the-redis');
});
