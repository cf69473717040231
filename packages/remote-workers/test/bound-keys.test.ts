import { expect, test } from 'vitest';
import { startEchoingApi } from '../../../test/support/echoing-api.ts';
import { lacks } from '../../../test/support/programs.ts';
import { openCluster } from './cluster.ts';
import { script } from './plugins.ts';

const KEY = 'sk-live-9fQ2xV7mL0pR4tY8wB3nK6zD';

test.skipIf(['redis-server', 'openssl'].some(lacks))(
  "a worker adds a bound key, and keeps it from the plugin's code",
  async () => {
    const { seen, tlsPort, env } = await startEchoingApi();
    const { api, addWorker, installRemote, call } = await openCluster({ workers: 0 });
    await addWorker(env);
    await installRemote(script({ instance: { credentials: [{ key: 'ACME_KEY' }] } }));
    const server = `localhost:${tlsPort}`;
    await api.plugins.grant('demo', { hosts: [server] });
    await api.secrets.bind('demo', 'ACME_KEY', [server]);
    await api.secrets.set('demo', 'ACME_KEY', KEY);
    const get = (path: string, header: string) =>
      call('demo__read', {
        code: `import urllib.request as r
echo = r.urlopen(r.Request('https://${server}${path}', headers={'key': ${header}})).read().decode()
output['seen'] = ' '.join(echo + str(os.environ))`,
      });

    const result = await get('/', "os.environ['ACME_KEY']");
    expect(seen).toMatchObject([{ headers: { key: KEY } }]);
    expect(JSON.stringify(result).replaceAll(' ', '')).toContain('sk-live-');
    expect(JSON.stringify(result).replaceAll(' ', '')).not.toContain(KEY);
    expect(await get('/status/401', "os.environ['ACME_KEY']")).not.toHaveProperty('error.remedy');
    expect(await get('/status/401', "'signed'")).toMatchObject({
      error: { remedy: { action: 'unbind', secret: 'ACME_KEY' } },
    });
  },
);
