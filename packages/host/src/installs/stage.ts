import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { launcherOf, loadManifest, pythonStartOf } from '@plugyard/manifest-schema';
import {
  digestFolder,
  type PackageSource,
  type StagedPackage,
  type StageOptions,
  stagePackage,
} from '@plugyard/packer';
import { type Grant, type Pin, PINNED_FOLDER, type Progress } from '@plugyard/core';
import { createAddressPolicy, type NetworkOptions } from '@plugyard/sandboxed-fetch';
import type { PinOptions } from '../pinning/installer-tool.js';
import type { Environment, Home } from '../store/home.js';

interface Deps {
  home: Home;
  env: Environment;
  network?: NetworkOptions;
  stage?: typeof stagePackage;
}

export interface Staging {
  dir: string;
  options: StageOptions;
  onProgress?: (progress: Progress) => void;
}

/** Stages a package, with its Python dependencies or what its launcher would download. `lock` is that of an earlier pin. */
export async function stageAndPin(
  deps: Deps,
  from: PackageSource,
  staging: Staging,
  lock?: string,
): Promise<StagedPackage & { sourceDigest?: string }> {
  const staged = await (deps.stage ?? stagePackage)(from, staging.dir, staging.options);
  const context = { ...toolContext(deps, staging), lock };
  const launcher = launcherOf(staged.plugin.runtime);
  const python = pythonStartOf(staged.plugin.runtime);
  if (launcher) {
    await (await import('../pinning/pin.js')).pinLauncher(staged.root, launcher, context);
  } else if (
    !python ||
    !(await (await import('../pinning/python-plugin.js')).pinPythonPlugin(staged, python, context))
  ) {
    if (!staged.plugin.pin) return staged;
    // Only the host writes a pin.
    await rm(join(staged.root, PINNED_FOLDER), { recursive: true });
  }
  const { plugin } = await loadManifest(staged.root, staging.options);
  return { ...staged, plugin, digest: await digestFolder(staged.root), sourceDigest: staged.digest };
}

/** Runs the install scripts of a pinned tree in the jail, where they reach only the hosts of `grants`. */
export async function buildPinned(
  deps: Deps,
  root: string,
  { scripts }: Pin,
  grants: Grant[],
  staging: Staging,
): Promise<Pick<StagedPackage, 'root' | 'digest'> & { failures: string[] }> {
  const { runInstallScripts } = await import('../pinning/install-scripts.js');
  const hosts = grants.filter(({ kind }) => kind === 'host' || kind === 'public-host').map(({ target }) => target);
  const rules = { hosts: hosts.map((host) => host.replace(/:443$/, '')), anyPublic: hosts.includes('*') };
  const failures = await runInstallScripts(root, scripts, {
    ...toolContext(deps, staging),
    hidden: [deps.env.HOME ?? homedir(), deps.home.root],
    network: hosts.length > 0 ? createAddressPolicy(rules, { proxyEnv: deps.env, ...deps.network }) : undefined,
  });
  // The copy leaves out what a script may have planted: a pipe, or a link that leads outside.
  return { ...(await stagePackage({ kind: 'folder', path: root }, staging.dir, staging.options)), failures };
}

function toolContext({ home, env }: Deps, { options, onProgress }: Staging): PinOptions {
  return { env, stateDir: home.foldersOf('').sandbox, signal: options.signal, onProgress };
}
