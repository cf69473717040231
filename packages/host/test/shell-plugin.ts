import type { GrantRequest, HostOptions } from '@plugyard/host';
import { openHost } from '../../../test/support/host.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';

const SCRIPT = `import { spawnSync } from 'node:child_process';
  import { readFileSync } from 'node:fs';
  const { script, ...variables } = JSON.parse(readFileSync(0, 'utf8')).input;
  const { status, stdout, stderr } = spawnSync('sh', ['-c', script], { env: { ...process.env, ...variables } });
  const [out, error] = [stdout, stderr].map((bytes) => String(bytes).trim());
  console.log(JSON.stringify(status === 0 ? { ok: true, output: { out } } : { ok: false, error: error || 'No.' }));`;

/** A script plugin that runs a shell script, with the rest of its input as variables. */
export function shellPlugin(manifest: object = {}) {
  return {
    'index.mjs': SCRIPT,
    'mosael.plugin.json': mosaelManifest({
      runtime: { kind: 'process', entry: 'index.mjs' },
      permissions: [],
      tools: { declare: [{ name: 'sh', description: 'Runs a script.', input_schema: { type: 'object' } }] },
      ...manifest,
    }),
  };
}

/** A host with that plugin. */
export async function openShell(manifest: object = {}, options: Partial<HostOptions> = {}, grants?: GrantRequest) {
  const { host, install, call } = await openHost(options);
  await install(shellPlugin(manifest));
  if (grants) await host.plugins.grant('demo', grants);
  return {
    host,
    info: () => host.plugins.info('demo'),
    sh: (script: string, variables: object = {}) => call('demo__sh', { script, ...variables }),
  };
}
