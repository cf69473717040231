import { sep } from 'node:path';
import { formatBytes, type Plugin, PlugyardError, type SettingValues, toErrorInfo } from '@plugyard/core';
import { checkCompatibility, type LoadedManifest, loadManifest, verifyFiles } from '@plugyard/manifest-schema';
import { type Shipped, ship } from '../shipped.js';
import { openTempHost, type TempHostOptions } from '../temp-host.js';
import { type Check, failed, passed } from './check.js';
import { checkEarlierSettings, type EarlierPackageOptions } from './earlier-package.js';
import { checkImports } from './imports.js';
import { checkManifest } from './manifest.js';
import { checkReadme } from './readme.js';
import { checkRunning } from './running.js';

export interface ValidateOptions extends EarlierPackageOptions, Pick<TempHostOptions, 'env' | 'jail' | 'network'> {
  /** Settings and secrets to start the plugin with. Any other that it requires gets a placeholder. */
  settings?: SettingValues;
  signal?: AbortSignal;
}

export interface Validation {
  /** No check failed. Some may have been skipped. */
  ok: boolean;
  id?: string;
  version?: string;
  checks: Check[];
}

/**
 * Checks the plugin in `dir`, and runs what `pack` would ship of it, as strictly confined as this machine allows.
 * A fault of the plugin is a failed check. It rejects only on a cancel or a wrong option.
 */
export async function validate(dir: string, options: ValidateOptions = {}): Promise<Validation> {
  let manifest: LoadedManifest;
  try {
    manifest = await loadManifest(dir);
  } catch (error) {
    return { ok: false, checks: [failed('manifest', toErrorInfo(error))] };
  }
  const { plugin } = manifest;
  const checks = [
    ...checkManifest(manifest),
    ...(await checkEarlierSettings(plugin, dir, options)),
    ...(plugin.format === 'mosael' ? [await checkReadme(dir)] : []),
    ...(await checkPackage(plugin, dir, options)),
  ];
  options.signal?.throwIfAborted();
  return { ok: checks.every(({ ok }) => ok !== false), id: plugin.id, version: plugin.version, checks };
}

async function checkPackage(plugin: Plugin, dir: string, options: ValidateOptions): Promise<Check[]> {
  const { env, jail, network, settings = {}, signal } = options;
  const integrity = await checkIntegrity(plugin, dir);
  if (!integrity.ok) return [integrity];

  await using temp = await openTempHost({ env, jail, network });
  let shipped: Shipped;
  try {
    shipped = await ship(dir, temp.workDir, signal);
  } catch (error) {
    if (!(error instanceof PlugyardError)) throw error;
    return [integrity, failed('package files', error.toJSON())];
  }
  const checks = [
    integrity,
    passed('package files', `${formatBytes(shipped.size)} packed.`),
    ...checkImports(plugin, shipped.root),
    ...(await checkRunning(temp.host, plugin, shipped.root, { settings, signal })),
  ];
  const installed = (await temp.host.plugins.list()).length > 0 && (await temp.host.plugins.info(plugin.id));
  return installed ? checks.map((check) => withoutFolder(check, installed.folders.package)) : checks;
}

/** A plugin for another platform is sound, though it cannot be run here. */
async function checkIntegrity(plugin: Plugin, dir: string): Promise<Check> {
  const name = 'compatibility and integrity';
  try {
    checkCompatibility({ ...plugin.requires, platforms: undefined });
    await verifyFiles(plugin, dir);
    return passed(name);
  } catch (error) {
    return failed(name, toErrorInfo(error));
  }
}

/** A path in the temporary home means nothing to the author. */
function withoutFolder(check: Check, folder: string): Check {
  const detail = check.detail?.replaceAll(`file://${folder}/`, '').replaceAll(folder + sep, '');
  return detail ? { ...check, detail } : check;
}
