import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Launch, type Plugin, PlugyardError, type RunObserver, Scope, type SettingValues } from '@plugyard/core';
import { checkCompatibility, loadManifest, verifyFiles } from '@plugyard/manifest-schema';
import { createSandbox, type JailOptions, pluginEnvironment, probeJail } from '@plugyard/process-sandbox';
import { createAddressPolicy, createGuardedFetch } from '@plugyard/sandboxed-fetch';
import { resolveValues, toVariables } from '@plugyard/settings-migrate';

const LOCALE = 'en';
const DEAF: RunObserver = { log() {}, lint() {}, fault() {}, changed() {} };

export interface LaunchOptions {
  /** Usually `process.env`. The plugin gets only the few names that its format inherits, such as `PATH`. */
  env: Record<string, string | undefined>;
  /** Laid over the manifest's defaults. */
  settings?: SettingValues;
  /** By the name of the variable that carries each. */
  secrets?: Record<string, string>;
  /** Where the plugin keeps its files. Default: a temporary folder, which goes with the launch. */
  dataDir?: string;
  /** `HOST[:PORT]` entries that it may reach beyond its manifest, private ones too. An MCP `url` needs one. */
  granted?: readonly string[];
  /** Runs it without a jail, and so with all the rights of this process. */
  unconfined?: boolean;
  observer?: Partial<RunObserver>;
}

export interface OpenLaunch extends Launch, AsyncDisposable {
  /** Kills what still runs, and removes the temporary folders. Safe to repeat. */
  close(): Promise<void>;
}

/**
 * Checks the plugin in `folder`, and makes all that a runtime needs to start it. It runs none of the plugin's code.
 * Calling this is the consent to the manifest's permissions.
 */
export async function openLaunch(folder: string, options: LaunchOptions): Promise<OpenLaunch> {
  const { plugin } = await loadManifest(folder);
  const packageDir = await realpath(folder);
  checkCompatibility(plugin.requires);
  await verifyFiles(plugin, packageDir);
  if (!options.unconfined) await requireJail(options);

  const scope = new Scope();
  const close = (): Promise<void> => scope.close();
  try {
    return { ...(await assemble(plugin, packageDir, options, scope)), close, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function requireJail({ env }: LaunchOptions): Promise<void> {
  const status = await probeJail({ searchPath: env.PATH });
  if (status.available) return;
  throw new PlugyardError('SANDBOX_UNAVAILABLE', status.cause, {
    hint: `${status.cure} For code that you trust, pass \`unconfined: true\`.`,
  });
}

async function assemble(plugin: Plugin, packageDir: string, options: LaunchOptions, scope: Scope): Promise<Launch> {
  const { env: hostEnv, secrets = {}, granted } = options;
  const tempDir = await mkdtemp(join(tmpdir(), 'plugyard-launch-'));
  scope.defer(() => rm(tempDir, { recursive: true, force: true, maxRetries: 3 }));
  const dataDir = await makeFolder(options.dataDir ?? join(tempDir, 'data'));

  const { hosts, anyPublic } = plugin.permissions.network;
  const network = createAddressPolicy({ hosts, anyPublic: anyPublic !== undefined, granted });
  const guarded = createGuardedFetch(network);
  scope.defer(guarded.close);

  const jail: JailOptions = { network, searchPath: hostEnv.PATH, hidden: [hostEnv.HOME ?? homedir()] };
  const sandbox = createSandbox({
    access: { read: [packageDir], write: [dataDir] },
    stateDir: join(tempDir, 'sandbox'),
    jail: options.unconfined ? undefined : jail,
  });
  scope.defer(() => sandbox.close());

  const settings = resolveValues(plugin.settings, options.settings ?? {});
  const variables = { ...toVariables(plugin.settings, settings), ...secrets };
  return {
    plugin,
    packageDir,
    dataDir,
    scratchDir: await makeFolder(join(tempDir, 'scratch')),
    locale: LOCALE,
    settings,
    secrets,
    env: pluginEnvironment(plugin.environment, { variables, hostEnv, settings, dataDir, locale: LOCALE }),
    isolation: 'process',
    sandbox,
    fetch: guarded.fetch,
    observer: { ...DEAF, ...options.observer },
  };
}

async function makeFolder(path: string): Promise<string> {
  await mkdir(path, { recursive: true });
  return realpath(path);
}
