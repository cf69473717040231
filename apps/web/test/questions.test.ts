import { expect, test } from 'vitest';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { BROWSER, lacks, lacksJail } from '../../../test/support/programs.ts';
import { localServer } from '../../../test/support/servers.ts';
import { openPage } from './page.ts';

test.skipIf(lacks(BROWSER) || (await lacksJail()))('the page answers for a host that a call waits on', async () => {
  const network = routeToLoopback((await serve((_, response) => response.end('hello'))).port);
  const { api, see, press } = await openPage({ network });
  await api.plugins.add(localServer('fetcher'));
  await see('fetcher');

  const code = `fetch('http://a.example/').then((it) => it.text())`;
  const calling = api.tools.call('fetcher__run', { code }, { role: 'owner' });
  await see('Let fetcher reach a.example');
  await press('Allow every public host');
  expect(await calling).toMatchObject({ text: '"hello"' });
  expect((await api.plugins.info('fetcher')).permissions.granted).toContainEqual({ kind: 'public-host', target: '*' });
});
