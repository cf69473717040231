import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Host } from '@plugyard/host';
import { expect, test } from 'vitest';
import { dataOf, modulePlugin, SETTINGS } from '../../../packages/host/test/sample-plugins.ts';
import { openCli } from '../../../test/support/cli.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { OWNER, openHost } from '../../../test/support/host.ts';

const NODE_OPTIONS = `--require ${JSON.stringify(fileURLToPath(new URL('faulty-disk.cjs', import.meta.url)))}`;
const at = (version: 1 | 2 | 3) =>
  modulePlugin(`${version}.0.0`, { settings: SETTINGS[version], permissions: { secrets: ['API_KEY'] } });

/** The one plugin's version, settings and secret, as it tells them itself. */
async function stateOf(host: Host) {
  if ((await host.plugins.list()).length === 0) return 'nothing';
  const { version, settings, key = '' } = dataOf(await host.tools.call('demo__about', {}, OWNER));
  return `${version} ${JSON.stringify(settings)} ${Buffer.from(key, 'hex').reverse().toString()}`.trim();
}

/** A home that has been through the versions up to `last`, and the plugin's folder with the version after it. */
async function prepare(last: 0 | 1 | 2) {
  const home = join(tempDir(), 'home');
  const dir = tempDir(at(1));
  if (last === 0) return { home, dir };
  const { host } = await openHost({ home });
  await host.plugins.install(dir);
  await host.settings.set('demo', 'units', 'celsius');
  writeFiles(dir, at(2));
  if (last === 2) {
    await host.plugins.update('demo');
    writeFiles(dir, at(3));
  }
  await host.close();
  return { home, dir };
}

const [FIRST, SECOND] = ['1.0.0 {"units":"celsius"}', '2.0.0 {"unit":"c"}'];

test.each([
  {
    command: 'plugins install DIR --yes',
    last: 0 as const,
    states: ['nothing', '1.0.0 {}'],
    again: (host: Host, dir: string) => host.plugins.install(dir),
    packages: 1,
  },
  {
    command: 'plugins update demo',
    last: 2 as const,
    states: [SECOND, '3.0.0 {"scale":"c"}'],
    again: (host: Host) => host.plugins.update('demo'),
    packages: 2,
  },
  {
    command: 'plugins rollback demo',
    last: 2 as const,
    states: [SECOND, FIRST],
    again: async (host: Host) => (await stateOf(host)) === SECOND && host.plugins.rollback('demo'),
    packages: 2,
  },
  {
    command: 'secrets set demo API_KEY hush',
    last: 1 as const,
    states: [FIRST, `${FIRST} hush`],
    again: (host: Host) => host.secrets.set('demo', 'API_KEY', 'hush'),
    packages: 1,
  },
])(
  '$command, killed at any write, leaves the old state or the new, and a rerun clears up',
  { timeout: 180_000 },
  async ({ command, last, states, again, packages }) => {
    const prepared = await prepare(last);
    const args = command.split(' ').map((word) => (word === 'DIR' ? prepared.dir : word));
    async function runUntil(write: number) {
      const { home, run } = openCli({ NODE_OPTIONS, DIE_AT: String(write) });
      if (existsSync(prepared.home)) cpSync(prepared.home, home, { recursive: true });
      return { home, ...(await run(...args)) };
    }
    // Only a run that ends well fills the code cache, which halves the time of each run below.
    expect(await runUntil(Infinity)).toMatchObject({ code: 0 });

    const afterKills = new Set<string>();
    for (let write = 1; ; write++) {
      const { home, code } = await runUntil(write);
      if (code === 0) break;
      expect(code).toBeNull();

      const { host } = await openHost({ home });
      afterKills.add(await stateOf(host));
      await again(host, prepared.dir);
      expect(await stateOf(host)).toBe(states[1]);
      await host.close();
      const strays = readdirSync(home).filter(
        (name) => name.includes('.') && !/^(plugyard\.db(-wal|-shm)?|secrets\.key)$/.test(name),
      );
      expect({
        write,
        strays,
        tmp: readdirSync(join(home, 'tmp')),
        packages: readdirSync(join(home, 'packages')).length,
      }).toEqual({ write, strays: [], tmp: [], packages });
    }
    expect([...afterKills]).toEqual(states);
  },
);

test('an update waits for a folder that is busy, and leaves the old version if it stays so', async () => {
  const { home } = await prepare(1);
  const busy = (times: number) => openCli({ NODE_OPTIONS, PLUGYARD_HOME: home, BUSY_RENAMES: String(times) });
  expect(await busy(Infinity).json('plugins', 'update')).toMatchObject([
    { version: '1.0.0', error: { code: 'INSTALL_BLOCKED', hint: expect.stringContaining('antivirus') } },
  ]);
  expect(await busy(2).json('call', 'demo__about')).toMatchObject({ data: { version: '1.0.0' } });
  expect(await busy(2).json('plugins', 'update')).toMatchObject([{ status: 'updated', version: '2.0.0' }]);
});
