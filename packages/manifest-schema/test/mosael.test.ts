import { resolveText } from '@plugyard/manifest-schema/checks';
import { describe, expect, test } from 'vitest';
import { accepted, fieldsOf, parseMosael, refused } from './support.ts';

const mcp = { kind: 'MCP', command: 'server' };
const pluginOf = (fields: object, locale?: string) => accepted(parseMosael(fields, { locale })).plugin;

describe('a Mosael manifest', () => {
  test('turns config and credentials into settings', () => {
    const instance = {
      config: [
        { key: 'region', options: ['cn', { value: 2, label: { en: 'Two' } }], default: 2, required: false },
        { key: 'port', type: 'number', default: '8080', help: null },
        { key: 'tls', type: 'boolean' },
        { key: 'extra', type: 'json' },
        { key: 'pin', secret: true },
      ],
      credentials: [{ key: 'token', label: 'Token', secret: false, default: 'shipped' }],
    };
    const { settings, permissions } = pluginOf({ instance });
    expect(settings.fields).toMatchObject([
      {
        type: 'enum',
        label: 'region',
        variable: 'REGION',
        default: '2',
        required: false,
        setup: true,
        options: [{ value: 'cn' }, { value: '2', label: 'Two' }],
      },
      { type: 'number', default: 8080, required: true },
      { type: 'boolean', default: false },
      { type: 'string', format: 'json' },
      { type: 'secret', variable: 'PIN' },
      { type: 'secret', label: 'Token' },
    ]);
    expect(settings.fields.at(-1)).not.toHaveProperty('default');
    expect([settings.requiredToRun, permissions.secrets]).toEqual([true, []]);
    expect(pluginOf({ instance, runtime: mcp }).settings.fields[0]?.variable).toBe('region');
  });

  test("lays overrides over a script's tools", () => {
    const { tools, toolPolicy } = pluginOf({
      tools: {
        recommended: ['list'],
        default_effects: 'paid',
        declare: [
          { name: 'list', read_only: true, node: { label: 'List', outputs: ['files'] } },
          { name: 'send', timeout_seconds: 9000, stream: true, node: { outputs: ['id'] } },
        ],
        overrides: {
          list: { read_only: false },
          send: { description: 'Sends.', internal: true, node: { outputs: ['output'] } },
        },
      },
    });
    expect(tools).toMatchObject([
      {
        label: 'List',
        readOnly: true,
        effects: 'none',
        timeoutMs: 60_000,
        inputSchema: { type: 'object' },
        node: { outputs: ['files'] },
      },
      { description: 'Sends.', effects: 'paid', timeoutMs: 1_800_000, stream: true, internal: true },
    ]);
    expect(tools[1]?.node).toEqual({});
    expect(toolPolicy).toEqual({ switchedOn: ['list'] });
  });

  test("leaves an MCP server's tools to the server", () => {
    expect(pluginOf({ runtime: mcp }).toolPolicy).toEqual({
      undeclared: { effects: 'external', defersToServer: true, timeoutMs: 60_000 },
      switchedOn: 'all',
    });
    const { tools } = pluginOf({ runtime: mcp, tools: { overrides: { 'get-sum': { read_only: true } } } });
    expect(tools).toEqual([
      {
        name: 'get-sum',
        description: '',
        readOnly: true,
        effects: 'none',
        timeoutMs: 60_000,
        stream: false,
        internal: false,
      },
    ]);
  });

  test.each([
    ['./bin/server', 'bin/server', true],
    ['python3', 'python3', false],
    ['/usr/bin/env', '/usr/bin/env', false],
  ])('finds the command %s', (written, command, packaged) => {
    const plugin = pluginOf({ runtime: { kind: 'mcp', command: written, args: ['--port', 80, ' '] } });
    expect(plugin.runtime).toEqual({ kind: 'mcp-stdio', command, args: ['--port', '80'], packaged });
    expect(plugin.executables).toEqual(packaged ? [command] : []);
  });

  test.each<[object, string | undefined]>([
    [{}, 'its manifest does not list its permissions'],
    [{ permissions: ['network:drive'] }, 'it asks for network:drive, which its format cannot limit to some hosts'],
    [
      { permissions: [], runtime: { kind: 'mcp', command: '/usr/bin/npx' } },
      'it is started by npx, which downloads it',
    ],
    [
      { permissions: [], runtime: { kind: 'mcp', command: 'pnpm', args: ['dlx', 'x'] } },
      'it is started by pnpm dlx, which downloads it',
    ],
    [{ permissions: [], runtime: { kind: 'mcp', command: './npx' } }, undefined],
    [{ permissions: [] }, undefined],
    [{ permissions: ['networking', 'process:spawn'] }, undefined],
  ])('says why %j may reach public hosts', (fields, reason) => {
    expect(pluginOf(fields).permissions.network.anyPublic).toBe(reason);
  });

  test('is read in one language, down into input schemas', () => {
    const text = { zh: '标题', en: 'Title' };
    const schema = (words: unknown) => ({
      type: 'object',
      properties: { title: { anyOf: [{ description: words }], default: { description: text, none: null } } },
    });
    const fields = {
      name: text,
      skills: [{ id: 'a', description: text }],
      tools: { declare: [{ name: 'a', input_schema: schema(text) }] },
    };
    expect(pluginOf(fields)).toMatchObject({ name: 'Title', description: 'Title' });
    expect(pluginOf(fields, 'zh-CN').tools[0]?.inputSchema).toEqual(schema('标题'));
  });

  test('loads in its old shape, and is blamed where it was written', () => {
    const old = {
      runtime: undefined,
      kind: 'process',
      entry: 'old.py',
      credentials: [{ key: 'KEY' }],
      tools: [{ name: 'a' }],
    };
    expect(accepted(parseMosael(old))).toMatchObject({
      warnings: [],
      plugin: {
        runtime: { entry: 'old.py' },
        tools: [{ name: 'a' }],
        toolPolicy: { switchedOn: 'all' },
        settings: { fields: [{ type: 'secret' }] },
      },
    });
    expect(
      pluginOf({ runtime: undefined, kind: 'mcp', mcp: { transport: 'http', url: 'https://example.com/mcp' } }).runtime
        .kind,
    ).toBe('mcp-http');
    expect(fieldsOf(refused(parseMosael({ ...old, entry: '../x.py', tools: [{ name: 1 }] })))).toEqual([
      'entry',
      'tools[0].name',
    ]);
  });

  test('loads with later features, and says which are not served', () => {
    const { plugin, warnings } = accepted(
      parseMosael({
        manifest_version: 12,
        provides: ['generation'],
        services: [{ key: 'a' }],
        package_sources: ['pypi'],
        tools: { declare: [{ name: 'generate', provides: ['generation'], node: { board_group: 'a' } }] },
      }),
    );
    expect(warnings).toEqual([]);
    expect([plugin.unserved.length, plugin.permissions.packageRegistries]).toEqual([2, ['pypi']]);
    expect(plugin.tools[0]?.internal).toBe(true);
  });

  test('reads a sign-in, and ignores one that cannot work', () => {
    const credentials = [{ key: 'ID' }, { key: 'REFRESH' }, { key: 'ACCESS', required: false }];
    const stores = { refresh_token: 'REFRESH', access_token: 'ACCESS' };
    const oauth = { authorize_url: 'https://a.test/in', token_url: 'https://a.test/t', client_id_field: 'ID', stores };
    const read = (change: object) =>
      accepted(parseMosael({ instance: { credentials, oauth: { ...oauth, ...change } } }));
    const { plugin, warnings } = read({});
    expect([plugin.oauth, warnings]).toMatchObject([{ redirectUri: 'oob', stores, required: ['REFRESH'] }, []]);
    expect(plugin.settings.fields.filter(({ setup }) => setup)).toMatchObject([{ key: 'ID' }]);
    for (const change of [{ token_url: null }, { client_id_field: 'NONE' }, { stores: { a: 'NONE' } }]) {
      const ignored = read(change);
      expect([ignored.plugin.oauth, ignored.warnings.length]).toEqual([undefined, 1]);
      expect(ignored.plugin.settings.fields[1]).toMatchObject({ setup: true, required: true });
    }
  });

  test('warns of what Mosael drops or rereads in silence', () => {
    const { plugin, warnings } = accepted(
      parseMosael({
        homepage: 'javascript:alert(1)',
        instance: { config: [{ key: 'my-key' }, { key: 'N', type: 'numbr' }] },
        tools: { expose: 'everything', declare: [{ description: 'No name.' }, { name: 'a', timeout_seconds: '90' }] },
      }),
    );
    expect(fieldsOf(warnings)).toEqual([
      'homepage',
      'instance.config[0].key',
      'instance.config[1].type',
      'tools.expose',
      'tools.declare[0].name',
      'tools.declare[1].timeout_seconds',
    ]);
    expect(plugin).toMatchObject({
      settings: { fields: [{ key: 'N', type: 'string' }] },
      tools: [{ timeoutMs: 60_000 }],
    });
    expect(plugin).not.toHaveProperty('homepage');
  });

  test('gets lint for an input schema that is not of an object', () => {
    const { lint } = accepted(parseMosael({ tools: { declare: [{ name: 'a', input_schema: { type: 'Object' } }] } }));
    expect(fieldsOf(lint)).toEqual(['tools.declare[0].input_schema.type']);
  });

  test('gets lint for names that lead nowhere', () => {
    const runtime = {
      kind: 'mcp',
      transport: 'http',
      url: 'https://example.com',
      headers: { Authorization: 'Bearer ${api_key}' },
    };
    expect(accepted(parseMosael({ runtime, instance: { credentials: [{ key: 'API_KEY' }] } })).lint).toMatchObject([
      { field: 'runtime.headers.Authorization', cure: 'Did you mean "API_KEY"?' },
    ]);
    expect(fieldsOf(accepted(parseMosael({ tools: { recommended: ['b'], overrides: { c: {} } } })).lint)).toEqual([
      'tools.recommended[0]',
      'tools.overrides.c',
    ]);
  });

  test.each<[string, object]>([
    ...['../up', 'a/b', '.hidden', 'end.', 'NUL', 'a b'].map((id): [string, object] => ['id', { id }]),
    ['name', { name: { en: ' ' } }],
    ['version', { version: 1 }],
    ['summary', { summary: { en: 'x'.repeat(141) } }],
    ['runtime', { runtime: 'main.py' }],
    ['runtime.entry', { runtime: undefined }],
    ['runtime.command', { runtime: { kind: 'mcp', command: '../server' } }],
    ['runtime.transport', { runtime: { kind: 'mcp', transport: 'sse', url: 'https://example.com' } }],
    ['runtime.url', { runtime: { kind: 'mcp', transport: 'http', url: 'file:///etc' } }],
    ['instance.credentials[0].key', { instance: { config: [{ key: 'key' }], credentials: [{ key: 'KEY' }] } }],
    ['tools.declare[1].name', { tools: { declare: [{ name: 'a' }, { name: 'a' }] } }],
    ['tools.declare[0].effects', { tools: { declare: [{ name: 'a', read_only: true, effects: 'paid' }] } }],
  ])('is refused for a wrong %s: %j', (field, fields) => {
    expect(fieldsOf(refused(parseMosael(fields)))).toEqual([field]);
  });

  test.each([
    'path',
    'HOME',
    'LANG',
    'LD_PRELOAD',
    'NODE_OPTIONS',
    'PythonPath',
    'MOSAEL_X',
    'PLUGYARD_HOME',
    '__proto__',
  ])('may not declare %s', (key) => {
    expect(refused(parseMosael({ instance: { config: [{ key }] } }))).toMatchObject([
      { message: expect.stringContaining('belongs to the host') },
    ]);
  });
});

test.each<[object, string, string | undefined, string]>([
  [{ en: 'E', 'zh-TW': 'T', zh: 'Z' }, 'zh_TW.UTF-8', undefined, 'T'],
  [{ en: 'E', 'zh-TW': 'T', zh: 'Z' }, 'zh-CN', undefined, 'Z'],
  [{ en: 'E', 'zh-TW': 'T' }, 'zh', undefined, 'T'],
  [{ en: 'E', zh: 'Z' }, 'fr', 'zh', 'Z'],
  [{ zh: 'Z', en: 'E' }, 'constructor', undefined, 'E'],
  [{ en: ' ', zh: 'Z' }, 'en', undefined, 'Z'],
])('%j in %s is resolved', (text, locale, fallback, expected) => {
  expect(resolveText(text, locale, fallback)).toBe(expected);
});
