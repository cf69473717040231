import { isDependencyIssue, parseManifest } from '@plugyard/manifest-schema';
import { describe, expect, test } from 'vitest';
import { accepted, fieldsOf, parseMercury, refused } from './support.ts';

const server = { command: 'node', args: ['server.mjs'] };
const tool = { name: 'tides', description: 'Tide times.' };

describe('a Mercury manifest', () => {
  test('gets its defaults', () => {
    const { plugin, warnings, lint } = accepted(
      parseMercury({
        entry: '.\\lib\\index.mjs',
        contributes: { tools: [tool, { ...tool, name: 'look', readOnly: true, timeoutMs: 5000 }] },
      }),
    );
    expect([warnings, lint]).toEqual([[], []]);
    expect(plugin).toMatchObject({
      format: 'mercury',
      runtime: { kind: 'module', entry: 'lib/index.mjs' },
      tools: [
        { readOnly: false, effects: 'external', timeoutMs: 60_000 },
        { readOnly: true, effects: 'none', timeoutMs: 5000 },
      ],
      settings: { version: 1, requiredToRun: false },
      environment: {
        fixed: { MERCURY_PLUGIN_ID: 'demo', MERCURY_PLUGIN_VERSION: '1.0.0', MERCURY_PLUGIN_API: '1.3.0' },
        settingsJson: 'MERCURY_PLUGIN_SETTINGS',
      },
    });
    expect(plugin.toolPolicy).toStrictEqual({ switchedOn: 'all' });
    expect(plugin.permissions.network).toStrictEqual({ hosts: [] });
  });

  test("picks the platform's server, with its own arguments", () => {
    const fields = {
      server: { command: './bin/tool', args: ['--unix'], platforms: { 'win32-x64': { command: 'bin\\tool.exe' } } },
    };
    const on = (platform: string) => accepted(parseMercury(fields, { platform })).plugin;
    expect(on('linux-x64').runtime).toEqual({
      kind: 'mcp-stdio',
      command: 'bin/tool',
      args: ['--unix'],
      packaged: true,
    });
    expect(on('win32-x64').runtime).toEqual({ kind: 'mcp-stdio', command: 'bin/tool.exe', args: [], packaged: true });
    expect(on('linux-x64').executables).toEqual(['bin/tool', 'bin/tool.exe']);
  });

  test('keeps its settings in order, with conditions as text', () => {
    const { plugin } = accepted(
      parseMercury({
        permissions: {
          secrets: ['API_KEY'],
          providers: { openai: 'Voice', grok: { unlocks: 'Search', when: { loud: true } } },
        },
        settings: {
          fields: {
            loud: { type: 'boolean', optionLabels: { true: 'On' } },
            constructor: { type: 'enum', options: ['toString'] },
            key: { type: 'secret', secret: 'API_KEY', when: [{ loud: false }, { constructor: ['toString'] }] },
          },
        },
      }),
    );
    expect(plugin.settings.fields).toMatchObject([
      { key: 'loud', options: [{ value: 'true', label: 'On' }, { value: 'false' }] },
      { key: 'constructor', options: [{ value: 'toString' }] },
      { key: 'key', variable: 'API_KEY', when: [{ loud: ['false'] }, { constructor: ['toString'] }] as object[] },
    ]);
    expect(plugin.permissions.providers).toEqual([
      { id: 'openai', unlocks: 'Voice' },
      { id: 'grok', unlocks: 'Search', when: [{ loud: ['true'] }] },
    ]);
  });

  test('reports schema and cross-field problems together, each at its line', () => {
    const text = [
      '{',
      '  "manifestVersion": 1, "id": "My Plugin", "name": "Demo",',
      '  "version": "v1.0", "kind": "in-process", "entry": "index.mjs",',
      '  "engines": { "mercury": ">=1.4.0" },',
      '  "contributes": { "commands": [',
      '    7,',
      '    { "name": "help", "description": "Help." } ] } }',
    ].join('\n');
    const issues = refused(parseManifest(text, { file: 'mercury-plugin.json' }));
    expect(issues.map(({ line, column, field }) => [line, column, field])).toEqual([
      [1, 1, 'description'],
      [2, 25, 'id'],
      [3, 3, 'version'],
      [6, 5, 'contributes.commands[0]'],
      [7, 7, 'contributes.commands[1].name'],
    ]);
    expect(issues.every(({ file, cure }) => file === 'mercury-plugin.json' && cure)).toBe(true);
  });

  test.each<[string, object, string]>([
    ['id', { id: 'mcp' }, 'belongs to the host'],
    ['version', { version: '1.0.0+build' }, 'not a plain semantic version'],
    ['kind', { kind: 'inprocess' }, 'Did you mean "in-process"?'],
    ['engines.mercury', { engines: { mercury: '>=1.4, <2' } }, 'not a version range'],
    ['entry', { entry: undefined }, 'needs an "entry"'],
    ['entry', { entry: 'index.ts' }, '.js or .mjs'],
    ['entry', { entry: 'lib\\..\\..\\index.mjs' }, 'inside the plugin'],
    ['entry', { entry: 'C:/index.mjs' }, 'inside the plugin'],
    ['server', { server, kind: 'in-process', entry: 'a.js' }, 'has no server'],
    ['server', { server: 'node server.mjs' }, 'must be an object'],
    ['server.args[0]', { server: { command: 'node', args: ['--inspect', 'a.mjs'] } }, 'no Node options'],
    ['server.args[0]', { server: { command: 'node', args: ['../a.mjs'] } }, "plugin's folder"],
    [
      'server.platforms.linux-amd64',
      { server: { ...server, platforms: { 'linux-amd64': server } } },
      'not one of the choices',
    ],
    ['contributes.commands', { server, contributes: { commands: [tool] } }, 'cannot have slash commands'],
    ['contributes.channel', { contributes: { channel: { type: 'desktop' } } }, 'cannot provide a channel'],
    [
      'engines.pluginApi',
      { server, engines: { mercury: '*', pluginApi: '~1.0.0' }, contributes: { channel: { type: 'desktop' } } },
      'API 1.1',
    ],
    ['contributes.commands[0].name', { contributes: { tools: [tool], commands: [tool] } }, 'used twice'],
    ['contributes.tools[0].timeoutMs', { contributes: { tools: [{ ...tool, timeoutMs: 30 }] } }, '1000 or more'],
    ['contributes.tools[0].readOnly', { contributes: { tools: [{ ...tool, readOnly: 'true' }] } }, 'without quotes'],
    ['permissions.secrets[0]', { permissions: { secrets: ['PLUGYARD_TOKEN'] } }, 'belongs to the host'],
    ['permissions.secrets[0]', { permissions: { secrets: ['NODE_OPTIONS'] } }, 'belongs to the host'],
    [
      'permissions.optionalSecrets.KEY',
      { permissions: { optionalSecrets: { KEY: 'Maps' } } },
      'not in permissions.secrets',
    ],
    ['settings.fields.key.secret', { settings: { fields: { key: { type: 'secret' } } } }, 'must name the variable'],
    [
      'settings.fields.unit.when.unti',
      { settings: { fields: { unit: { type: 'string', when: { unti: 'c' } } } } },
      'Did you mean "unit"?',
    ],
    ['settings.migrations[0].to', { settings: { migrations: [{ to: 2 }] } }, 'Raise settings.version to 2'],
    ['settings.migrations[1].to', { settings: { version: 3, migrations: [{ to: 3 }, { to: 2 }] } }, 'lowest first'],
    ['checksums["bin/tool"]', { checksums: { 'bin/tool': 'abc' } }, '64 lower-case hex'],
  ])('is refused for a wrong %s (%#)', (field, fields, advice) => {
    const issues = refused(parseMercury(fields));
    expect(fieldsOf(issues)).toEqual([field]);
    expect(`${issues[0]?.message} ${issues[0]?.cure}`).toContain(advice);
  });

  test('does not repeat a key that was pasted in place of its name', () => {
    const issues = refused(
      parseMercury({
        permissions: { secrets: ['A_KEY'] },
        settings: { fields: { key: { type: 'secret', secret: 'sk-live-123' } } },
      }),
    );
    expect(JSON.stringify(issues)).not.toContain('sk-live');
  });

  test('counts lengths in characters', () => {
    expect(parseMercury({ name: '🌊'.repeat(60) }).ok).toBe(true);
    expect(parseMercury({ name: '🌊'.repeat(61) }).ok).toBe(false);
  });

  test('loads with unknown keys and permissions, which grant nothing', () => {
    const { plugin, warnings } = accepted(
      parseMercury({
        $schema: './schema.json',
        contributes: { tools: [{ ...tool, read_only: true }], renderers: [{ language: 'chart', asset: 'chart.html' }] },
        permissions: { camera: true, providers: { other: 'Chat' } },
      }),
    );
    expect(warnings).toMatchObject([
      { field: '$schema', message: expect.stringContaining('Mercury refuses') },
      { field: 'contributes.tools[0].read_only', cure: 'Did you mean "readOnly"?' },
      { field: 'permissions.camera' },
      { field: 'permissions.providers.other' },
    ]);
    expect(plugin).toMatchObject({
      tools: [{ readOnly: false }],
      permissions: { labels: ['camera', 'providers.other'], providers: [] },
      unserved: [expect.stringContaining('chart')],
    });
  });
});

describe('lint', () => {
  const lintOf = (fields: object) => fieldsOf(accepted(parseMercury(fields)).lint);

  test('finds what Mercury accepts in silence', () => {
    const fields = { size: { type: 'number', default: '3', group: 'looks' }, mode: { type: 'enum' } };
    const network = ['*.example.com', 'example.com.', 'https://example.com', '*', 'example.com:443'];
    expect(lintOf({ engines: { mercury: '*' }, permissions: { network }, settings: { fields } })).toEqual([
      'engines.pluginApi',
      'permissions.network[2]',
      'permissions.network[3]',
      'permissions.network[4]',
      'settings.fields.size.default',
      'settings.fields.size.group',
      'settings.fields.mode.options',
    ]);
  });

  test.each(['dependencies', 'dependsOn', 'requires', 'plugins', 'peerDependencies'])(
    'takes %s for a dependency',
    (key) => {
      const { warnings, lint } = accepted(parseMercury({ [key]: ['other'], colour: 'red' }));
      expect(fieldsOf(warnings.filter(isDependencyIssue))).toEqual([key]);
      expect(fieldsOf(lint)).toEqual([key]);
    },
  );

  test.each<[string, object[], string[]]>([
    ['a rename, then new values', [{ rename: { units: 'unit' }, mapValues: { unit: { celsius: 'c' } } }], []],
    ['a chain of renames', [{ rename: { a: 'b' } }, { rename: { b: 'unit' } }], []],
    ['a rename to a key that is removed later', [{ rename: { a: 'b' } }, { remove: ['b'] }], []],
    [
      'a value that a later step maps again',
      [{ mapValues: { b: { 1: 'cel' } } }, { rename: { b: 'unit' }, mapValues: { unit: { cel: 'c' } } }],
      [],
    ],
    ['a key that is emptied for a later rename', [{ remove: ['unit'] }, { rename: { scale: 'unit' } }], []],
    ['a plain value that became a secret', [{ remove: ['key'] }], []],
    ['a rename to nothing', [{ rename: { units: 'unti' } }], ['[0].rename.units']],
    ['a chain in the wrong order', [{ rename: { b: 'unit' } }, { rename: { a: 'b' } }], ['[1].rename.a']],
    ['a rename to itself', [{ rename: { unit: 'unit' } }], ['[0].rename.unit']],
    ['a rename to a secret', [{ rename: { token: 'key' } }], ['[0].rename.token']],
    [
      'values under the old key',
      [{ rename: { units: 'unit' }, mapValues: { units: { celsius: 'c' } } }],
      ['[0].mapValues.units'],
    ],
    [
      'a value that is no option',
      [{ mapValues: { b: { kelvin: 'k' } } }, { rename: { b: 'unit' } }],
      ['[0].mapValues.b.kelvin'],
    ],
    ['removing a setting that exists', [{ remove: ['old', 'unit'] }], ['[0].remove[1]']],
  ])('judges %s', (_, steps, expected) => {
    const fields = { unit: { type: 'enum', options: ['c', 'f'] }, key: { type: 'secret', secret: 'KEY' } };
    const settings = { version: 9, fields, migrations: steps.map((step, index) => ({ to: index + 2, ...step })) };
    expect(lintOf({ settings, permissions: { secrets: ['KEY'] } })).toEqual(
      expected.map((end) => `settings.migrations${end}`),
    );
  });
});
