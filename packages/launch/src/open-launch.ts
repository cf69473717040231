import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Launch, PlugyardError, type RunObserver, Scope, type SettingValues } from '@plugyard/core';
import { loadManifest } from '@plugyard/manifest-schema';
import { probeJail } from '@plugyard/process-sandbox';
import { resolveValues } from '@plugyard/settings-migrate';
import { prepareLaunch } from './prepare-launch.js';
import { createRuntimes } from './runtimes.js';
import type { LaunchSpec } from './spec.js';

const SILENT_OBSERVER: RunObserver = { log() {}, lint() {}, fault() {}, changed() {} };

export interface LaunchOptions {
  /** Usually `process.env`. The plugin gets only the few names that its format inherits, such as `PATH`. */
  env: Record<string, string | undefined>;
  /** Laid over the manifest's defaults. */
  settings?: SettingValues;
  /** By the name of the variable that carries each. */
  secrets?: Record<string, string>;
  /** Where the plugin keeps its files. Default: a temporary folder, which goes with the launch. */
  dataDir?: string;
  /** `HOST[:PORT]` entries that it may reach beyond its manifest, private ones too, except through `ctx.fetch`. */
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
  if (!options.unconfined) await requireJail(options);

  const scope = new Scope();
  const close = (): Promise<void> => scope.close();
  try {
    const tempDir = await realpath(await mkdtemp(join(tmpdir(), 'plugyard-launch-')));
    scope.defer(() => rm(tempDir, { recursive: true, force: true, maxRetries: 3 }));
    const dataDir = options.dataDir ?? join(tempDir, 'data');
    await mkdir(dataDir, { recursive: true });
    const spec: LaunchSpec = {
      instance: plugin.id,
      plugin,
      traits: createRuntimes(options).traitsOf(plugin.runtime),
      locale: 'en',
      settings: resolveValues(plugin.settings, options.settings ?? {}),
      secrets: options.secrets ?? {},
      grants: (options.granted ?? []).map((target) => ({ kind: 'host', target })),
      folders: {
        package: await realpath(folder),
        data: await realpath(dataDir),
        scratch: join(tempDir, 'scratch'),
        sandbox: join(tempDir, 'sandbox'),
      },
      hostEnv: options.env,
      isJailed: !options.unconfined,
      isolation: 'process',
      observer: { ...SILENT_OBSERVER, ...options.observer },
    };
    return { ...(await prepareLaunch(spec, scope)).launch, close, [Symbol.asyncDispose]: close };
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
