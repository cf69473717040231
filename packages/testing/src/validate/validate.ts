import { sep } from 'node:path';
import { formatBytes, type Plugin, PlugyardError, type SettingValues, toErrorInfo } from '@plugyard/core';
import type { GrantRequest, Host } from '@plugyard/host';
import { checkCompatibility, type LoadedManifest, loadManifest, verifyFiles } from '@plugyard/manifest-schema';
import type { Packed } from '@plugyard/packer';
import { mergeGrants } from '../scenario/grants.js';
import { openTempHost, type TempHost, type TempHostOptions } from '../temp-host.js';
import { type Check, failed, passed } from './check.js';
import { checkEarlierSettings, type EarlierPackageOptions } from './earlier-package.js';
import { checkImports } from './imports.js';
import { checkManifest } from './manifest.js';
import { checkPythonImports } from './python-imports.js';
import { checkReadme } from './readme.js';
import { checkRunning, runsHere } from './running.js';

export interface ValidateOptions extends EarlierPackageOptions, Pick<TempHostOptions, 'env' | 'jail' | 'network'> {
  /** Settings and secrets to start the plugin with. Any other that it requires gets a placeholder. */
  settings?: SettingValues;
  /** What to grant before the start. Paths are absolute, or start with `~`. */
  grants?: GrantRequest;
  /** Gets the same package that was run, if no check failed. Its file is removed afterwards. */
  onValid?: (packed: Packed) => Promise<void>;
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
 * A fault of the plugin is a failed check. It rejects only on a cancel, a wrong option or a failure of `onValid`.
 */
export async function validate(dir: string, options: ValidateOptions = {}): Promise<Validation> {
  let manifest: LoadedManifest;
  try {
    manifest = await loadManifest(dir);
  } catch (error) {
    return { ok: false, checks: [failed('manifest', toErrorInfo(error))] };
  }
  const { plugin } = manifest;
  const { env, jail, network, onValid, signal } = options;
  const integrity = await checkIntegrity(plugin, dir);
  await using temp = integrity.ok ? await openTempHost({ env, jail, network }) : undefined;
  const checks = [
    ...checkManifest(manifest),
    ...(await checkEarlierSettings(manifest, dir, options)),
    ...(manifest.format.needsReadme ? [await checkReadme(dir)] : []),
    integrity,
  ];
  const tried = temp && (await checkPackage(manifest, dir, temp, options));
  checks.push(...(tried?.checks ?? []));
  signal?.throwIfAborted();
  const ok = checks.every((check) => check.ok !== false);
  if (ok && tried?.packed) await onValid?.(tried.packed);
  return { ok, id: plugin.id, version: plugin.version, checks };
}

async function checkPackage(
  manifest: LoadedManifest,
  dir: string,
  temp: TempHost,
  { settings = {}, grants = {}, env, signal }: ValidateOptions,
): Promise<{ checks: Check[]; packed?: Packed }> {
  const { plugin } = manifest;
  let packed: Packed;
  let root: string;
  try {
    // Nothing compares the digest of this install, and hashing takes a twentieth of a large pack.
    ({ packed, root } = await temp.pack(dir, { verified: manifest, hashFiles: false, signal }));
    if (runsHere(plugin)) root = await install(temp.host, packed.file, signal);
  } catch (error) {
    if (!(error instanceof PlugyardError)) throw error;
    return { checks: [failed('package files', error.toJSON())] };
  }
  if (runsHere(plugin) && mergeGrants(grants)) await temp.host.plugins.grant(plugin.id, grants);
  const checks = [
    passed('package files', `${formatBytes(packed.size)} packed.`),
    ...checkImports(plugin, root),
    ...(runsHere(plugin) ? await checkPythonImports(plugin, root, env) : []),
    ...(await checkRunning(temp.host, plugin, { settings, signal })),
  ];
  return { checks: checks.map((check) => withoutFolder(check, root)), packed };
}

/** Installs the package as an owner would, and resolves to its folder. */
async function install(host: Host, file: string, signal: AbortSignal | undefined): Promise<string> {
  const { id } = await host.plugins.install(file, { start: false, unconfined: true, signal });
  return (await host.plugins.info(id)).folders.package;
}

/** A plugin for another platform is valid, though it cannot be run here. */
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
