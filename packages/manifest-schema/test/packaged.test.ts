import { loadManifest, parseManifest } from '@plugyard/manifest-schema';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';

function read(file, json, options = {}) {
  const parsed = parseManifest(JSON.stringify(json), { file, platform: 'linux-x64', ...options });
  return parsed.ok ? parsed.plugin : parsed.issues;
}
const setting = (plugin, key) => plugin.settings.fields.find((field) => field.key === key);
const commandLine = (plugin) =>
  [plugin.runtime.command, ...plugin.runtime.args, setting(plugin, 'args').default].join(' ').trim();

const BUNDLE = {
  manifest_version: '0.3',
  name: '@Acme/Map Maker',
  version: '{filled-at-release}',
  server: {
    type: 'binary',
    mcp_config: {
      command: '${__dirname}${/}bin/maps',
      args: ['--cache=${HOME}/.maps', '${user_config.path}'],
      platform_overrides: { win32: { command: 'bin\\maps', args: [] } },
    },
  },
  user_config: {
    path: { type: 'directory', default: '${DOCUMENTS}' },
    zoom: { type: 'number', title: 'Zoom', default: 3, min: 1 },
    key: { type: 'string', required: true },
  },
  compatibility: { platforms: ['linux', 'win32'] },
};

test("a bundle's user_config becomes settings, and a path never has a default that would grant it", () => {
  const plugin = read('manifest.json', BUNDLE);
  expect(plugin).toMatchObject({ id: 'acme-map-maker', version: '0.0.0', format: 'mcpb', executables: ['bin/maps'] });
  expect(plugin.requires.platforms).toEqual(['linux-x64', 'linux-arm64', 'win32-x64', 'win32-arm64']);
  expect(commandLine(plugin)).toBe("${PLUGIN_ROOT}/bin/maps '--cache=${PLUGIN_DATA}/.maps' '${server_path}'");
  expect(plugin.settings.fields).toMatchObject([
    { key: 'server_path', format: 'folder', examples: ['~/Documents'], required: true },
    { key: 'zoom', type: 'number', label: 'Zoom', default: 3, range: { min: 1 }, required: false, setup: true },
    { key: 'key', type: 'secret', required: true },
    { key: 'args' },
  ]);
  expect(setting(plugin, 'server_path').default).toBeUndefined();
  expect(commandLine(read('manifest.json', BUNDLE, { platform: 'win32-x64' }))).toBe('${PLUGIN_ROOT}/bin\\maps.exe');
  expect(read('manifest.json', { ...BUNDLE, user_config: { a: { type: 'date' } } })).toMatchObject([
    { field: 'user_config.a.type' },
  ]);
});

test('an Agent Plugin runs its first usable server, and names what is not served', async () => {
  const mcpServers = {
    outside: { type: 'stdio', command: './../x' },
    plain: { type: 'sse', url: 'http://maps.example' },
    maps: { type: 'stdio', command: './bin/maps', args: ['${PLUGIN_DATA}'] },
    docs: { type: 'streamable-http', url: 'https://docs.example' },
  };
  const files = { 'plugin.json': { name: 'maps', version: '1.0.0' }, 'skills/route/SKILL.md': '' };
  const { plugin } = await loadManifest(tempDir({ ...files, 'mcp.json': `\uFEFF${JSON.stringify({ mcpServers })}` }));
  expect(commandLine(plugin)).toBe("${PLUGIN_ROOT}/bin/maps '${PLUGIN_DATA}'");
  expect(plugin.unserved.join(' ')).toMatch(
    /skills are not served: route\..*"docs" is not part.*"outside" is not valid.*"plain"/,
  );
  await expect(loadManifest(tempDir(files))).rejects.toMatchObject({
    issues: [{ message: expect.stringContaining('no usable MCP server') }],
  });
});

test('a server.json gives a launcher with its inputs as settings, in either spelling', () => {
  const npm = {
    registry_type: 'npm',
    identifier: '@acme/maps',
    version: '1.2.0',
    runtime_arguments: [
      { type: 'positional', value: '-y' },
      { type: 'named', name: '--read-only', format: 'boolean' },
    ],
    package_arguments: [
      { type: 'named', name: '--mode', value: 'to-{map_area}-{other}', variables: { map_area: { is_required: true } } },
      { type: 'named', name: '--token', is_secret: true },
    ],
    environment_variables: [{ name: 'MAPS_KEY', is_secret: true, is_required: true }, { name: 'HOME' }],
  };
  const plugin = read('server.json', {
    name: 'com.acme/mcp',
    packages: [{ registryType: 'oci', identifier: 'acme/maps' }, npm],
    remotes: [{ url: 'https://maps.example/mcp' }],
  });
  expect(plugin.id).toBe('acme');
  expect(commandLine(plugin)).toBe(
    "npx @acme/maps@1.2.0 '${read-only}' --mode 'to-${map_area}-{other}' '--token=${token}'",
  );
  expect(plugin.settings.fields.map(({ key, type, required }) => [key, type, required])).toEqual([
    ['read-only', 'enum', false],
    ['map_area', 'string', true],
    ['token', 'secret', false],
    ['MAPS_KEY', 'secret', true],
    ['server_HOME', 'string', false],
    ['args', 'string', false],
  ]);
  expect(plugin.unserved).toEqual([expect.stringContaining('https://maps.example/mcp')]);
});

test('several addresses become a choice, and a container alone is refused with the reason', () => {
  const remotes = [
    { url: 'https://a.example' },
    { url: 'https://b.example', headers: [{ name: 'Authorization', isSecret: true }] },
  ];
  const plugin = read('server.json', { name: 'io.github.ann/Maps.js', remotes });
  expect(plugin).toMatchObject({
    id: 'maps.js',
    runtime: { url: '${address}', headers: { Authorization: '${Authorization}' } },
  });
  expect(setting(plugin, 'address')).toMatchObject({
    default: 'https://a.example',
    options: [{}, { value: 'https://b.example' }],
  });
  expect(read('server.json', { name: 'a.b/c', packages: [{ registryType: 'oci', identifier: 'c' }] })).toMatchObject([
    { message: expect.stringContaining('only as oci') },
  ]);
});
