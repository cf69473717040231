import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lacks } from '../../../test/support/programs.ts';
import { dataOf } from '../../host/test/sample-plugins.ts';
import { openCluster } from './cluster.ts';
import { script } from './plugins.ts';

const PRELUDE = `
data, used = os.environ["MOSAEL_PLUGIN_DATA_DIR"], os.environ["TOKEN"]
fresh = "refresh-" + str(int(used[8:]) + 1)
output = {"used": int(used[8:])}
def say(line): print(json.dumps(line), flush=True)
def until(file):
  while not os.path.exists(file): time.sleep(0.01)
`;

async function withToken() {
  const cluster = await openCluster();
  const declare = [{ name: 'stream', stream: true, read_only: true }];
  const instance = { credentials: [{ key: 'TOKEN' }], config: [{ key: 'NOTE', required: false }] };
  await cluster.installRemote(script({ instance, tools: { expose: 'all', declare } }));
  await cluster.api.secrets.set('demo', 'TOKEN', 'refresh-1');
  const run = (code = '', caller = {}) => cluster.call('demo__stream', { code: PRELUDE + code }, caller);
  const data = join(cluster.workers[0]!.home, 'worker/data/demo');
  return { ...cluster, run, data, used: async () => dataOf(await run()).used };
}

describe.skipIf(lacks('redis-server'))('a token that is renewed on a worker', () => {
  test('after a cancel is saved, reaches the call that waited, and is in no log or progress', async () => {
    const { api, run, used, data } = await withToken();
    const [cancel, shown] = [new AbortController(), [] as unknown[]];
    const code = `
print("got " + fresh, file=sys.stderr, flush=True)
say({"event": "progress", "message": "got " + fresh})
until(os.environ["MOSAEL_PLUGIN_CANCEL_FILE"])
open(data + "/cancelled", "w")
until(data + "/go")
state = {"TOKEN": fresh}`;
    const onProgress = (progress: unknown) => shown.push(progress) && cancel.abort();
    const result = await run(code, { signal: cancel.signal, onProgress });
    expect(result).toMatchObject({ error: { code: 'CANCELLED' } });
    const next = used();
    await expect.poll(() => existsSync(join(data, 'cancelled'))).toBe(true);
    writeFileSync(join(data, 'go'), '');
    expect(await next).toBe(2);
    expect([shown, await api.plugins.logs('demo')]).toMatchObject([
      [{ message: 'got [secret]' }],
      [{ message: 'got [secret]' }],
    ]);
    expect(JSON.stringify([result, await api.calls.list()])).not.toContain('refresh-2');
  });

  test('that is then lost is saved, and the call is not repeated with the spent one', async () => {
    const { api, run, used, workers, addWorker } = await withToken();
    const lost = run('say({"ok": False, "state": {"TOKEN": fresh, "NOTE": "saved"}}); until(data + "/never")');
    await expect.poll(() => api.settings.list('demo')).toContainEqual(expect.objectContaining({ value: 'saved' }));
    workers[0]!.child.kill('SIGKILL');
    expect(await lost).toMatchObject({ error: { hint: expect.stringContaining('not run again') } });
    await addWorker();
    expect(await used()).toBe(2);
  });
});
