import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAddressPolicy } from '@plugyard/sandboxed-fetch';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { lacks } from '../../../test/support/programs.ts';
import { run, sandboxWith } from './support.ts';

test.skipIf(lacks('bwrap') || lacks('npx'))('npx fetches a server in the jail, into a cache of its own', async () => {
  const manifest = { name: 'greeter', version: '1.0.0', bin: { greeter: 'cli.js' } };
  const source = tempDir({
    'package/package.json': manifest,
    'package/cli.js': '#!/usr/bin/env node\nconsole.log("hi")',
  });
  execFileSync('tar', ['czf', 'greeter.tgz', 'package'], { cwd: source });
  const versions = { '1.0.0': { ...manifest, dist: { tarball: 'http://registry.test/greeter.tgz' } } };
  const { port } = await serve(({ url }, response) => {
    if (url === '/greeter.tgz') response.end(readFileSync(join(source, 'greeter.tgz')));
    else response.end(JSON.stringify({ name: 'greeter', 'dist-tags': { latest: '1.0.0' }, versions }));
  });

  const homeDir = tempDir();
  const network = createAddressPolicy({ hosts: ['registry.test'] }, routeToLoopback(port));
  const exit = await run(sandboxWith({ jail: { network, homeDir } }), {
    command: 'npx',
    args: ['--yes', '--no-audit', '--registry=http://registry.test', 'greeter'],
    cwd: '/',
    env: { PATH: process.env.PATH! },
  });
  expect(exit).toMatchObject({ code: 0, stdout: 'hi' });
  expect(existsSync(join(homeDir, '.npm/_npx'))).toBe(true);
});
