import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createHost } from '@plugyard/host';
import { execute } from './measure.mjs';

export const CLI = fileURLToPath(new URL('../../apps/cli/dist/bin/cli.cjs', import.meta.url));

/** For `createServer`. A server that closes idle connections may, after a stall, close one that a request is about to use. */
export const KEEPS_CONNECTIONS = { keepAliveTimeout: 0 };

/** A folder with these files, which is removed when the process ends. An object is written as JSON. */
export function folder(files = {}) {
  const dir = realpathSync(mkdtempSync(join(scratchRoot(), 'f-')));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(
      join(dir, path),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return dir;
}

let root;
function scratchRoot() {
  if (!root) {
    root = mkdtempSync(join(tmpdir(), 'plugyard-bench-'));
    process.on('exit', () => rmSync(root, { recursive: true, force: true }));
  }
  return root;
}

/** A host in a new home with these plugins' folders installed. Unless told otherwise, it insists on the jail. */
export async function hostWith(plugins, options = {}) {
  const home = folder();
  const host = await createHost({ home, ...options });
  for (const dir of plugins) {
    const preview = await host.plugins.preview(dir);
    if (preview.enforcement.by === 'none' && options.jail !== false)
      throw new Error(`The benchmark needs the jail. ${preview.enforcement.jailProblem.cause}`);
    await host.plugins.install(preview);
  }
  const call = async (name, input, caller) => {
    const result = await host.tools.call(name, input, { role: 'owner', ...caller });
    if (!result.ok) throw new Error(result.error.message);
    return result;
  };
  return { host, home, call };
}

export function plugyard(home, ...args) {
  return execute(process.execPath, [CLI, ...args], { env: { ...process.env, PLUGYARD_HOME: home } });
}

/** Resolves once `plugyard serve` has printed its addresses. */
export async function serve(home, { flags = [], env, prefix = [] } = {}) {
  const [program, ...leading] = [...prefix, process.execPath, CLI];
  const child = spawn(program, [...leading, 'serve', '--port', '0', '--json', '--log-level', 'error', ...flags], {
    env: { ...process.env, PLUGYARD_HOME: home, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [printed] = await once(child.stdout, 'data');
  const stop = (signal) => {
    child.kill(signal);
    return exited;
  };
  return { ...JSON.parse(printed), stop };
}

/** Installs a peer on first use, apart from the project's own set-up, and gives the folder of its package. */
export async function installPeer(name, version) {
  const dir = fileURLToPath(new URL(`../.peers/${name.replace('/', '+')}@${version}`, import.meta.url));
  if (!existsSync(join(dir, 'node_modules', name))) {
    mkdirSync(dir, { recursive: true });
    writeFileSync(join(dir, 'package.json'), '{}');
    await execute('npm', ['install', '--ignore-scripts', `${name}@${version}`], { cwd: dir });
  }
  return join(dir, 'node_modules', name);
}
