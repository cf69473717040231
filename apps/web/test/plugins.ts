import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';

/** One pixel. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** An in-process plugin with a setup of three questions, of which the last depends on the second. */
export function weather(version = '1.0.0', network: string[] = []) {
  return {
    'mercury-plugin.json': mercuryManifest({
      id: 'weather',
      name: 'Weather',
      version,
      homepage: 'https://github.com/example/plugins/tree/main/weather',
      contributes: {
        tools: [
          { name: 'forecast', description: 'Get the forecast.', readOnly: true },
          { name: 'radar', description: 'Ask a host that is not declared.', readOnly: true },
          { name: 'alert', description: 'Send an alert.' },
        ],
      },
      permissions: { network: ['api.weather.invalid', ...network], secrets: ['WEATHER_KEY'] },
      settings: {
        groups: { account: { label: 'Account' } },
        fields: {
          phone: { type: 'string', label: 'Your number?', format: 'phone', examples: ['+47 400 00 000'], setup: true },
          plan: {
            type: 'enum',
            label: 'Which plan?',
            options: ['free', 'pro'],
            optionLabels: { free: 'Free: one day ahead', pro: 'Pro: ten days ahead' },
            default: 'free',
            setup: true,
            group: 'account',
          },
          key: {
            type: 'secret',
            label: 'Your key?',
            secret: 'WEATHER_KEY',
            when: { plan: ['pro'] },
            setup: true,
            group: 'account',
          },
        },
      },
    }),
    'README.md': '# Weather\n\nForecasts for **any** city.\n\n| Plan | Days |\n|---|---|\n| Free | 1 |\n\n- [x] Rain',
    'index.mjs': `export function activate(ctx) {
      ctx.log.warn('Started.');
      ctx.tools.register({
        name: 'forecast',
        inputSchema: {
          type: 'object',
          properties: {
            city: { type: 'string' },
            days: { type: 'integer' },
            hours: { type: 'array', items: { type: 'number' } },
            wind: { anyOf: [{ type: 'boolean' }, { type: 'null' }] },
            unit: { $ref: '#/$defs/unit' },
            place: { type: 'object' },
          },
          $defs: { unit: { enum: ['c', 'f'] } },
          required: ['city'],
        },
        execute: (input) => ({ input, version: ctx.plugin.version, keyLength: ctx.secrets.get('WEATHER_KEY')?.length }),
      });
      ctx.tools.register({ name: 'radar', execute: () => ctx.fetch('https://radar.invalid/') });
      ctx.tools.register({ name: 'alert', execute: () => 'Sent.' });
    }`,
  };
}

/** A script that hands back its asset in upper case, with its text in two languages. */
export const SHOUT = {
  'mosael.plugin.json': mosaelManifest({
    id: 'dev.example.shout',
    name: { en: 'Shout', zh: '大声' },
    permissions: [],
    runtime: { kind: 'process', entry: 'main.mjs' },
    tools: {
      expose: 'all',
      declare: [
        {
          name: 'file',
          read_only: true,
          input_schema: {
            type: 'object',
            properties: { asset_id: { type: 'string', format: 'asset', title: { en: 'File', zh: '文件' } } },
          },
        },
      ],
    },
  }),
  'README.md': 'Upper case.',
  'README.zh-CN.md': '大写。',
  'main.mjs': `
    import { readFileSync, writeFileSync } from 'node:fs';
    const { input } = JSON.parse(readFileSync(0, 'utf8'));
    writeFileSync(process.env.MOSAEL_PLUGIN_OUTPUT_DIR + '/loud.txt', readFileSync(input.asset_id, 'utf8').toUpperCase());
    console.log(JSON.stringify({ ok: true, output: { artifact: { path: 'loud.txt' } } }));`,
};

/** A channel with no service behind it. Its tool `scan` plays the phone, and gives a picture. */
export const PHONE = {
  'mercury-plugin.json': mercuryManifest({
    id: 'phone',
    name: 'Phone',
    engines: { mercury: '>=1.4.0', pluginApi: '^1.2.0' },
    server: { command: 'node', args: ['server.mjs'] },
    contributes: { channel: { type: 'whatsapp' }, tools: [{ name: 'scan', description: 'Scan the code.' }] },
  }),
  'server.mjs': `
    import { createInterface } from 'node:readline';
    const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
    const status = (params) => send({ method: 'mercury/channel/status', params });
    const methods = {
      'notifications/initialized': () => status({ state: 'needs-pairing' }),
      'tools/list': () => ({ tools: [{ name: 'scan' }] }),
      'tools/call': () => {
        status({ state: 'connected', account: '+15550100002' });
        return { content: [{ type: 'image', mimeType: 'image/png', data: '${PNG.toString('base64')}' }] };
      },
      'mercury/channel/pair': () => status({ state: 'pairing', qr: 'a-code' }),
    };
    createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method } = JSON.parse(line);
      const result = methods[method]?.() ?? {};
      if (id !== undefined) send({ id, result });
    });`,
};

const STOP = {
  type: 'object',
  description: 'One stop on the way.',
  properties: {
    city: { type: 'string', description: 'Where to stop.' },
    nights: { type: 'integer' },
    photo: { type: 'string', format: 'asset' },
  },
  required: ['city'],
};

/** `plan` echoes a nested input. `note` has effects: it adds a line to a file, and with `hold` waits for leave to end. */
export const DESK = {
  'mercury-plugin.json': mercuryManifest({
    id: 'desk',
    name: 'Desk',
    contributes: {
      tools: [
        { name: 'plan', description: 'Plan a trip.', readOnly: true },
        { name: 'note', description: 'Take a note.' },
      ],
    },
  }),
  'index.mjs': `
    import { appendFileSync, existsSync } from 'node:fs';
    export function activate(ctx) {
      const file = (name) => ctx.plugin.dataDir + '/' + name;
      ctx.tools.register({
        name: 'plan',
        inputSchema: ${JSON.stringify({
          type: 'object',
          properties: {
            title: { type: 'string' },
            pace: { enum: ['slow', 'fast'], default: 'slow' },
            budgets: { type: 'array', items: { type: 'number' } },
            stops: { type: 'array', items: { $ref: '#/$defs/stop' } },
            home: { type: 'object', properties: { street: { type: 'string' }, next: { $ref: '#/properties/home' } } },
          },
          $defs: { stop: STOP },
          required: ['pace'],
        })},
        execute: (input) => ({ input }),
      });
      ctx.tools.register({
        name: 'note',
        inputSchema: { type: 'object', properties: { text: { type: 'string' }, hold: { type: 'boolean' } } },
        async execute({ text, hold }) {
          appendFileSync(file('notes'), text + '\\n');
          while (hold && !existsSync(file('go'))) await new Promise((resume) => setTimeout(resume, 10));
          return { noted: text };
        },
      });
    }`,
};

/** What Desk has noted, and the way to let a held call end. */
export function deskIn(dataFolder: string) {
  const notes = join(dataFolder, 'notes');
  return {
    notes: () => (existsSync(notes) ? readFileSync(notes, 'utf8').trim().split('\n') : []),
    release: () => writeFileSync(join(dataFolder, 'go'), ''),
  };
}
