import { createHash } from 'node:crypto';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { loadManifest } from '@plugyard/manifest-schema';
import { checkCompatibility, verifyFiles } from '@plugyard/manifest-schema/checks';
import { describe, expect, test } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import { accepted, parseMercury, parseMosael } from './support.ts';

describe('loadManifest', () => {
  test.each(['mosael.plugin.json', 'open-studio.plugin.json', 'plugin.json'])(
    'reads %s and writes nothing',
    async (name) => {
      const dir = tempDir({ [name]: mosaelManifest() });
      expect(await loadManifest(dir)).toMatchObject({ file: join(dir, name), plugin: { format: 'mosael' } });
      expect(readdirSync(dir)).toEqual([name]);
    },
  );

  test("does not take another tool's plugin.json for a second manifest", async () => {
    const { plugin } = await loadManifest(tempDir({ 'mercury-plugin.json': mercuryManifest(), 'plugin.json': {} }));
    expect(plugin.format).toBe('mercury');
  });

  test.each([
    ['Mercury-Plugin.JSON', 'Rename Mercury-Plugin.JSON to mercury-plugin.json.'],
    ['mosael.plugin.json.txt', 'to mosael.plugin.json.'],
    ['mosael-plugin.json', 'to mosael.plugin.json.'],
    ['demo/mercury-plugin.json', 'a folder down'],
    ['mercury-plugin.d.ts', 'create a plugin'],
    ['package.json', 'create a plugin'],
  ])('explains a folder with only %s', async (name, hint) => {
    await expect(loadManifest(tempDir({ [name]: {} }))).rejects.toMatchObject({
      code: 'MANIFEST_NOT_FOUND',
      hint: expect.stringContaining(hint),
    });
  });

  test('says when there is no such folder', async () => {
    await expect(loadManifest(join(tempDir(), 'gone'))).rejects.toMatchObject({ code: 'MANIFEST_NOT_FOUND' });
  });

  test.each<[string, Files]>([
    ['second manifest', { 'mercury-plugin.json': mercuryManifest(), 'mosael.plugin.json': mosaelManifest() }],
    ['cannot be read', { 'mosael.plugin.json/inner': '' }],
    ['larger than 2 MB', { 'mosael.plugin.json': mosaelManifest({ license: 'x'.repeat(3e6) }) }],
  ])('calls a manifest broken, not absent: %s', async (message, files) => {
    await expect(loadManifest(tempDir(files))).rejects.toMatchObject({
      code: 'MANIFEST_INVALID',
      issues: [{ message: expect.stringContaining(message) }],
    });
  });

  test('points to the misspelt key behind a missing one', async () => {
    const dir = tempDir({ 'mosael.plugin.json': mosaelManifest({ runtime: { entyr: 'main.py' } }) });
    await expect(loadManifest(dir)).rejects.toMatchObject({
      issues: [{ field: 'runtime.entry' }],
      hint: expect.stringContaining('Did you mean "entry"?'),
    });
  });
});

describe('checkCompatibility', () => {
  const requires = { mercury: '>=1.4.0 <2.0.0' };

  test('counts a prerelease host as its release', () => {
    expect(() => checkCompatibility(requires, { mercury: '1.5.0-beta.1' })).not.toThrow();
    expect(() => checkCompatibility(requires, { mercury: '2.0.0-beta.1' })).toThrow(
      'needs Mercury >=1.4.0 <2.0.0, and this host provides 2.0.0-beta.1',
    );
  });

  test('names everything that is unmet', () => {
    const check = () =>
      checkCompatibility({ ...requires, pluginApi: '^2.0.0', platforms: ['win32-x64'] }, { platform: 'linux-x64' });
    expect(check).toThrow(
      expect.objectContaining({
        code: 'INCOMPATIBLE',
        message: expect.stringMatching(/\^2\.0\.0.*1\.3\.0.*win32-x64.*linux-x64/),
      }),
    );
  });
});

describe('verifyFiles', () => {
  const mercury = (fields: object) => accepted(parseMercury(fields)).plugin;

  test.each([
    ['index.mjs', mercury({})],
    ['server.mjs', mercury({ server: { command: 'node', args: ['server.mjs'] } })],
    ['bin/tool', mercury({ server: { command: 'bin/tool' } })],
    ['main.py', accepted(parseMosael()).plugin],
  ])('needs %s to be a file', async (path, plugin) => {
    await expect(verifyFiles(plugin, tempDir({ [path]: '' }))).resolves.toBeUndefined();
    for (const dir of [tempDir(), tempDir({ [`${path}/inner`]: '' })]) {
      await expect(verifyFiles(plugin, dir)).rejects.toMatchObject({
        code: 'FILE_MISSING',
        message: expect.stringContaining(path),
      });
    }
  });

  test('refuses a link that leads out, even to a folder with a longer name', async () => {
    const root = tempDir({ 'demo/README.md': '', 'demo-2/index.mjs': '' });
    symlinkSync('../demo-2/index.mjs', join(root, 'demo/index.mjs'));
    await expect(verifyFiles(mercury({}), join(root, 'demo'))).rejects.toThrow('leads out of');
  });

  test('holds files to their checksums', async () => {
    const plugin = mercury({ checksums: { 'index.mjs': createHash('sha256').update('good').digest('hex') } });
    await expect(verifyFiles(plugin, tempDir({ 'index.mjs': 'good' }))).resolves.toBeUndefined();
    await expect(verifyFiles(plugin, tempDir({ 'index.mjs': 'evil' }))).rejects.toMatchObject({
      code: 'CHECKSUM_MISMATCH',
    });
  });
});
