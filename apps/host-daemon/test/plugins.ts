import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';

/** An in-process plugin with a reading tool, a writing one, one that waits for `release`, and a command. */
export function notes(version = '1.0.0', fields: object = {}) {
  const tools = [
    { name: 'read', description: 'Read the notes.', readOnly: true },
    { name: 'write', description: 'Write a note.' },
    { name: 'wait', description: 'Wait until the data folder has a file called go.', readOnly: true },
  ];
  return {
    'mercury-plugin.json': mercuryManifest({
      id: 'notes',
      version,
      contributes: { tools, commands: [{ name: 'notes', description: 'Show the notes.' }] },
      permissions: { secrets: ['NOTES_KEY'] },
      settings: { fields: { title: { type: 'string', label: 'Title', default: 'Notes', setup: true } } },
      ...fields,
    }),
    'index.mjs': `
      import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
      import { setTimeout as sleep } from 'node:timers/promises';
      export function activate(ctx) {
        const file = (name) => ctx.plugin.dataDir + '/' + name;
        const read = () => (existsSync(file('notes')) ? readFileSync(file('notes'), 'utf8') : '');
        const about = () => ({ version: ctx.plugin.version, title: ctx.settings.get('title'), notes: read() });
        ctx.log.info('Started with the key ' + ctx.secrets.get('NOTES_KEY'));
        ctx.tools.register({ name: 'read', execute: about });
        ctx.tools.register({ name: 'write', execute: ({ text }) => appendFileSync(file('notes'), text) });
        ctx.tools.register({
          name: 'wait',
          async execute(_, { signal }) {
            writeFileSync(file('waiting'), '');
            while (!existsSync(file('go'))) await sleep(10, undefined, { signal });
            return about();
          },
        });
        ctx.commands.register({ name: 'notes', run: async (text, { reply }) => { await reply(text); await reply(read()); } });
      }`,
  };
}

/** A script that reports progress, and hands back the asset that it is given, in upper case. */
export const SHOUT = {
  'mosael.plugin.json': mosaelManifest({
    id: 'shout',
    permissions: [],
    runtime: { kind: 'process', entry: 'main.mjs' },
    tools: {
      expose: 'all',
      declare: [
        {
          name: 'file',
          stream: true,
          read_only: true,
          input_schema: { type: 'object', properties: { asset_id: { type: 'string', format: 'asset' } } },
        },
      ],
    },
  }),
  'main.mjs': `
    import { readFileSync, writeFileSync } from 'node:fs';
    const { input } = JSON.parse(readFileSync(0, 'utf8'));
    console.log(JSON.stringify({ event: 'progress', progress: 0.5, message: 'Halfway' }));
    writeFileSync(process.env.MOSAEL_PLUGIN_OUTPUT_DIR + '/loud.txt', readFileSync(input.asset_id, 'utf8').toUpperCase());
    console.log(JSON.stringify({ ok: true, output: { artifact: { path: 'loud.txt' } } }));`,
};
