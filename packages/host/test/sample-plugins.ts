import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ToolResult } from '@plugyard/host';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';

export const ABOUT = { name: 'about', description: 'Says how it was started.', readOnly: true };

/** An in-process plugin whose `about` gives its version and settings, API_KEY in disguise, and a count kept in its data. */
export function modulePlugin(version = '1.0.0', fields: object = {}, onActivate = '') {
  return {
    'mercury-plugin.json': mercuryManifest({ version, contributes: { tools: [ABOUT] }, ...fields }),
    'index.mjs': `
      import { appendFileSync, existsSync, statSync } from 'node:fs';
      export function activate(ctx) {
        ${onActivate}
        const secret = (name) => { try { return ctx.secrets.get(name); } catch {} };
        const execute = async ({ hold, tell }) => {
          const file = (name) => ctx.plugin.dataDir + '/' + name;
          appendFileSync(file('calls'), '.');
          while (hold && !existsSync(file('go'))) await new Promise((resume) => setTimeout(resume, 10));
          if (tell) ctx.log.warn('using ' + secret(tell));
          if (tell) return { told: secret(tell) };
          const keys = ['unit', 'units', 'city', 'scale', 'maxTokens'];
          return {
            version: '${version}',
            settings: Object.fromEntries(keys.map((key) => [key, ctx.settings.get(key)])),
            key: secret('API_KEY') && Buffer.from(secret('API_KEY')).reverse().toString('hex'),
            calls: statSync(file('calls')).size,
          };
        };
        ctx.tools.register({ name: 'about', inputSchema: { type: 'object' }, execute });
      }`,
  };
}

/** A script plugin with the one tool `run`. `body` has `input`, `env`, `fs`, `out` and `until`, and returns the reply. */
export function scriptPlugin(body: string, { tool = {}, ...fields }: Record<string, unknown> = {}) {
  return {
    'mosael.plugin.json': mosaelManifest({
      runtime: { kind: 'process', entry: 'main.mjs' },
      permissions: [],
      tools: { expose: 'all', declare: [{ name: 'run', description: 'Runs.', ...(tool as object) }] },
      ...fields,
    }),
    'main.mjs': `
      import fs from 'node:fs';
      const { input } = JSON.parse(fs.readFileSync(0, 'utf8'));
      const { env } = process;
      const [out, data] = [env.MOSAEL_PLUGIN_OUTPUT_DIR, env.MOSAEL_PLUGIN_DATA_DIR];
      const until = async (file) => { while (!fs.existsSync(file)) await new Promise((resume) => setTimeout(resume, 10)); };
      console.log(JSON.stringify(await (async () => { ${body} })()));`,
  };
}

/** Three versions of one plugin's settings: `units` becomes `unit`, and then `scale`. */
export const SETTINGS = (() => {
  const city = { type: 'string' };
  const toSecond = { to: 2, rename: { units: 'unit' }, mapValues: { unit: { celsius: 'c', fahrenheit: 'f' } } };
  const short = { type: 'enum', options: ['c', 'f'] };
  return {
    1: { version: 1, fields: { units: { type: 'enum', options: ['celsius', 'fahrenheit'] }, city } },
    2: { version: 2, fields: { unit: short, city }, migrations: [toSecond] },
    3: {
      version: 3,
      fields: { scale: short },
      migrations: [toSecond, { to: 3, rename: { unit: 'scale' }, remove: ['city'] }],
    },
  };
})();

export function dataOf(result: ToolResult): any {
  if (!result.ok) throw new Error(`The call failed: ${JSON.stringify(result.error)}`);
  return result.data;
}

export function filesUnder(dir: string) {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

/** Close the host first: on POSIX, closing any handle of a file drops this process's locks on it. */
export function filesHolding(dir: string, text: string) {
  return filesUnder(dir).filter((file) => readFileSync(file).includes(text));
}

/** Swaps its token `refresh-N` for the next on each call, and says which it `used`. */
export function rotatingPlugin() {
  const instance = {
    credentials: [{ key: 'TOKEN', label: 'Token' }],
    config: [{ key: 'PORT', label: 'Port', type: 'number', required: false }],
  };
  const body = `
    const used = Number(env.TOKEN.split('-')[1]);
    if (input.hold) { fs.writeFileSync(data + '/held', ''); await until(data + '/go'); }
    return { ok: true, output: { used, port: env.PORT || undefined }, state: { TOKEN: 'refresh-' + (used + 1), ...input.state }, ...input.reply };`;
  return scriptPlugin(body, { instance });
}

/** A workflow node that notes its `name` in the data folder. It fails while `fail-NAME` is there, and waits while `hold-NAME` is. */
export function stepPlugin() {
  const body = `
    fs.appendFileSync(data + '/steps', input.name + ' ');
    while (fs.existsSync(data + '/hold-' + input.name)) await new Promise((resume) => setTimeout(resume, 10));
    if (fs.existsSync(data + '/fail-' + input.name)) return { ok: false, error: 'Not now.' };
    return { ok: true, output: { text: (input.text ?? '') + input.name } };`;
  return scriptPlugin(body, { tool: { node: { label: 'Step', outputs: ['text'] } } });
}

export const THREE_STEPS = `
inputs:
  start: ">"
nodes:
  a: { tool: demo__run, input: { name: a, text: "{{inputs.start}}" } }
  b: { tool: demo__run, input: { name: b, text: "{{a.text}}" } }
  c: { tool: demo__run, input: { name: c, text: "{{b.text}}" } }
`;
