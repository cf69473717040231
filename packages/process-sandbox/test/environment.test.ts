import { chmodSync } from 'node:fs';
import { join, relative } from 'node:path';
import { enforcementOf, findProgram, inheritedVariables } from '@plugyard/process-sandbox';
import { createAddressPolicy } from '@plugyard/sandboxed-fetch';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';

test('only the named variables are inherited', () => {
  const host = { PATH: '/bin', home: '/lower', LANG: 'nb_NO.UTF-8', TEMP: '/t', API_KEY: 'secret' };
  expect(inheritedVariables(['PATH', 'HOME', 'LANG', 'constructor'], host, 'linux')).toEqual({
    PATH: '/bin',
    LANG: 'nb_NO.UTF-8',
  });
});

test('Windows adds what its programs need, whatever the case, and no secret', () => {
  const host = { Path: 'C:\\bin', SYSTEMROOT: 'C:\\Windows', Temp: 'C:\\t', COMSPEC: 'cmd.exe', API_KEY: 'secret' };
  expect(inheritedVariables(['PATH', 'SYSTEMROOT'], host, 'win32')).toEqual({
    PATH: 'C:\\bin',
    SYSTEMROOT: 'C:\\Windows',
    TEMP: 'C:\\t',
    ComSpec: 'cmd.exe',
  });
});

test('a host without LANG still gives a UTF-8 locale', () => {
  expect(inheritedVariables(['LANG'], {}, 'linux')).toEqual({ LANG: 'C.UTF-8' });
  expect(inheritedVariables(['LANG'], { LANG: '' }, 'darwin')).toEqual({ LANG: 'en_US.UTF-8' });
  expect(inheritedVariables(['LANG'], { LC_ALL: 'de_DE.UTF-8' }, 'linux')).toEqual({ LANG: 'de_DE.UTF-8' });
});

test.skipIf(process.platform === 'win32')('a program is the first executable file in an absolute PATH folder', () => {
  const dir = tempDir({ 'relative/tool': '', 'plain/tool': '', 'folder/tool/x': '', 'real/tool': '' });
  for (const folder of ['relative', 'real']) chmodSync(join(dir, folder, 'tool'), 0o755);
  const PATH = [relative('.', join(dir, 'relative')), '', `${dir}/plain`, `${dir}/folder`, `${dir}/real`].join(':');
  expect(findProgram('tool', { PATH })).toBe(join(dir, 'real/tool'));
  expect(findProgram('tool', {})).toBeUndefined();
});

test('only what a jail holds is reported as enforced', () => {
  expect(enforcementOf(undefined)).toMatchObject({ files: false, processes: false, memory: false, network: 'open' });
  expect(enforcementOf({})).toEqual({ files: true, processes: true, memory: true, network: 'none', desktop: true });
  expect(enforcementOf({ network: createAddressPolicy({}) })).toMatchObject({ network: 'filtered' });
  expect(enforcementOf({ network: 'host' })).toMatchObject({ network: 'open', desktop: false });
});
