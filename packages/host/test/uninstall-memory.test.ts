import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { evalServer } from '../../../test/support/servers.ts';

const LIST_BYTES = 5e6;

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');
const heapBytes = () => (collectGarbage(), process.memoryUsage().heapUsed);

test("an uninstalled server's tools leave the host's memory", async () => {
  const { host } = await openHost();
  const source = evalServer().replace('{"name":"run"}', `{ name: 'run', description: 'a'.repeat(${LIST_BYTES}) }`);
  const server = { command: 'node', args: [join(tempDir({ 'server.mjs': source }), 'server.mjs')] };
  const visit = async (id: string, purge: boolean) => {
    await host.plugins.add({ id, ...server });
    expect(await host.tools.overview(id)).toHaveLength(1);
    await host.plugins.uninstall(id, { purge });
  };
  await visit('first', true);
  const before = heapBytes();
  await visit('kept', false);
  await visit('purged', true);
  await expect.poll(() => heapBytes() - before).toBeLessThan(LIST_BYTES);
});
