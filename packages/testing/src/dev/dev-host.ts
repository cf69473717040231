import { existsSync, realpathSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ErrorInfo,
  type FileIssue,
  isInside,
  type JsonObject,
  type Launch,
  type Plugin,
  PlugyardError,
  type ToolResult,
  toErrorInfo,
} from '@plugyard/core';
import type { CommandResult, GrantRequest, HeldGrant, Host } from '@plugyard/host';
import { loadManifest } from '@plugyard/manifest-schema';
import { mapGrantedPaths, mergeGrants } from '../scenario/grants.js';
import { openTempHost, type TempHost, type TempHostOptions } from '../temp-host.js';
import { checkImports } from '../validate/imports.js';
import { Build } from './build.js';
import { Recording } from './recording.js';
import { copyFiles, dependencyFolders, watchFolders } from './working-copy.js';

export interface DevOptions extends Pick<TempHostOptions, 'env' | 'jail' | 'network'> {
  /** Called for each load that a save or `reload` caused. */
  onReload: (reload: Reload) => void;
  /** Runs the folder's `npm run build`, outside the jail, before each load, if it has that and `node_modules`. */
  build?: boolean;
  signal?: AbortSignal;
}

export interface Reload {
  durationMs: number;
  warnings: FileIssue[];
  isBuilt?: boolean;
  /** Why the new code failed to load. The previous code, if any, keeps running. */
  error?: ErrorInfo;
}

/** An editor's save is several events in a row. */
const SETTLE_MS = 2;

/** Installs the plugin in a temporary home and starts nothing: give it its settings, and then call `reload`. */
export async function openDevHost(dir: string, options: DevOptions): Promise<DevHost> {
  const { plugin } = await loadManifest(dir);
  const dev = new DevHost(realpathSync(dir), plugin, options);
  await dev.open();
  return dev;
}

/** A plugin's folder in a host of its own, which follows the folder as it is saved. */
export class DevHost implements AsyncDisposable {
  readonly recording = new Recording();
  readonly #dir: string;
  readonly #options: DevOptions;
  readonly #build: Build | undefined;
  #plugin: Plugin;
  #temp!: TempHost;
  #loaded: Promise<void> = Promise.resolve();
  #isLoadQueued = false;
  #isClosed = false;
  #stopWatching: (() => void) | undefined;

  constructor(dir: string, plugin: Plugin, options: DevOptions) {
    this.#dir = dir;
    this.#plugin = plugin;
    this.#options = options;
    this.#build = options.build ? new Build(dir, options.env) : undefined;
  }

  get host(): Host {
    return this.#temp.host;
  }

  get id(): string {
    return this.#plugin.id;
  }

  /** Settles when the last save has been loaded, or has failed to. */
  get loaded(): Promise<void> {
    return this.#loaded;
  }

  async open(): Promise<void> {
    const { env, jail, network } = this.#options;
    this.#temp = await openTempHost({ env, jail, network, adaptLaunch: (launch) => this.#adapt(launch) });
    try {
      this.#watch((path) => this.#build?.covers(path));
      if (this.#build?.isReady) await this.#build.run(this.#options.signal);
      await this.#install();
    } catch (error) {
      await this.close();
      const info = toErrorInfo(error);
      const needsInstall = info.code === 'FILE_MISSING' && this.#build?.hasScript && !this.#build.isReady;
      throw needsInstall ? PlugyardError.from({ ...info, hint: 'Run npm install, so that it can be built.' }) : error;
    }
  }

  /** Loads the folder as it is now, and from then on at each save. Saves during a load lead to one more. */
  reload(): Promise<void> {
    if (this.#isLoadQueued || this.#isClosed) return this.#loaded;
    this.#isLoadQueued = true;
    this.#loaded = this.#loaded.then(async () => {
      const startedAt = performance.now();
      await sleep(SETTLE_MS);
      this.#isLoadQueued = false;
      const outcome = await this.#load().catch((error: unknown) => ({ warnings: [], error: toErrorInfo(error) }));
      if (!this.#isClosed) this.#options.onReload({ ...outcome, durationMs: performance.now() - startedAt });
    });
    return this.#loaded;
  }

  /** `files` says which fields of `input` are assets made from which file, for the recording. */
  async call(
    tool: string,
    input: JsonObject,
    files: Record<string, string>,
    signal?: AbortSignal,
  ): Promise<ToolResult> {
    const result = await this.host.tools.call(`${this.id}__${tool}`, input, { role: 'owner', name: 'dev', signal });
    if (result.ok || result.error.code === 'TOOL_FAILED') this.recording.call(tool, input, files, result);
    return result;
  }

  async command(name: string, text: string, signal?: AbortSignal): Promise<CommandResult> {
    const result = await this.host.commands.run(name, text, { signal });
    if (result.ok || result.error.code === 'TOOL_FAILED') this.recording.command(`${name} ${text}`.trim(), result);
    return result;
  }

  /** Resolves with what to tell the author. */
  async set(key: string, value: string): Promise<string> {
    const { said } = await this.host.settings.set(this.id, key, value);
    const isPlain = this.#plugin.settings.fields.some(
      (field) => field.type !== 'secret' && field.key.toLowerCase() === key.toLowerCase(),
    );
    this.recording.set(key, value, !isPlain);
    return said;
  }

  /** Resolves with all that is granted now. A path in the plugin's folder is recorded as a scenario names it. */
  async grant(request: GrantRequest): Promise<HeldGrant[]> {
    if (!mergeGrants(request)) return [];
    const held = await this.host.plugins.grant(this.id, request);
    const scenarios = join(this.#dir, 'scenarios');
    this.recording.grant(
      mapGrantedPaths(request, (path) => (isInside(path, this.#dir) ? relative(scenarios, path) || '.' : path)),
    );
    return held;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#stopWatching?.();
    await this.host.close();
    await this.#loaded;
    await this.#temp.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #load(): Promise<Omit<Reload, 'durationMs'>> {
    if (this.#isClosed) return { warnings: [] };
    this.#watch((path) => this.#build?.covers(path) || void this.reload());
    const isBuilt = await this.#rebuild();
    const { plugin, warnings } = await loadManifest(this.#dir);
    if (plugin.id !== this.id) await this.host.plugins.uninstall(this.id, { purge: true });
    this.#plugin = plugin;
    const problem = await this.#install().catch(causeOf);
    if (!problem) return { warnings, isBuilt };
    // Node does not tell an importer where a module fails to parse.
    const place = problem.hint?.includes('node --check') && checkImports(plugin, this.#dir)[0]?.detail;
    return { warnings, error: place ? { ...problem, hint: place } : problem };
  }

  #watch(onChange: (path: string) => void): void {
    const stopEarlier = this.#stopWatching;
    this.#stopWatching = watchFolders(this.#dir, onChange);
    stopEarlier?.();
  }

  async #rebuild(): Promise<boolean> {
    if (!this.#build?.isReady) return false;
    await this.#build.run(this.#options.signal, () => void this.reload());
    return true;
  }

  /** The host starts the new copy before it stops the old one. */
  async #install(): Promise<ErrorInfo | undefined> {
    const { host, workDir } = this.#temp;
    const copy = join(workDir, 'copy');
    copyFiles(this.#dir, copy, this.#plugin.runtime.kind === 'module' ? dependencyFolders(this.#dir) : this.#linked());
    return (await host.plugins.install(copy, { start: false, signal: this.#options.signal })).problem;
  }

  /** A server's or a script's dependencies are used in place, unless the manifest names a file among them. */
  #linked(): string[] {
    const { runtime } = this.#plugin;
    if (runtime.kind === 'module') return [];
    return dependencyFolders(this.#dir).filter((name) => !JSON.stringify(runtime).includes(`${name}/`));
  }

  #adapt(launch: Launch): Launch {
    if (launch.plugin.runtime.kind === 'module') return { ...launch, fetch: this.recording.tap(launch.fetch) };
    const linked = this.#linked().map((name) => {
      const [folder, link] = [realpathSync(join(this.#dir, name)), join(launch.packageDir, name)];
      if (!existsSync(link)) symlinkSync(folder, link, 'junction');
      return folder;
    });
    const { access, memoryLimitMb } = launch.sandbox;
    const spawn: Launch['sandbox']['spawn'] = (spec) =>
      launch.sandbox.spawn({ ...spec, access: { ...spec.access, read: [...(spec.access?.read ?? []), ...linked] } });
    return { ...launch, sandbox: { access, memoryLimitMb, spawn } };
  }
}

/** A failed update's message is about versions, which mean little between two saves, so its cause is shown. */
function causeOf(error: unknown): ErrorInfo {
  return toErrorInfo(error instanceof Error && error.cause instanceof PlugyardError ? error.cause : error);
}
