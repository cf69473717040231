import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type ErrorInfo, type OfferedTool, PlugyardError, type Progress, Scope, toErrorInfo } from '@plugyard/core';
import { loadManifest, SERVER_MANIFEST, type ServerDescription } from '@plugyard/manifest-schema';
import { checkCompatibility, verifyFiles } from '@plugyard/manifest-schema/checks';
import { describeSource, type PackageSource, parseSource, renameWithRetry } from '@plugyard/packer';
import { toOfferedTool } from '../catalog/stored-tool.js';
import { downloadProgress } from '../assets/download-progress.js';
import { safeFileName } from '../assets/file-name.js';
import { writeDraft } from '../assets/library.js';
import { toolChanges } from '../catalog/tool-changes.js';
import { readBindings, saveBinding } from '../instances/bindings.js';
import type { Binding, UnconfinedConsent } from '../instances/instance.js';
import { whyNotBindable } from '../lifecycle/bindable.js';
import { guarded, type ReportError } from '../log/events.js';
import type { PluginLog } from '../log/plugin-log.js';
import { isIntact } from '../packages/integrity.js';
import { isFromFolder, type Origin, type Package } from '../packages/packages.js';
import { isNewer, isOlder } from '../packages/versions.js';
import { planServer, type ServerOptions, type Setup } from '../servers/plan.js';
import { rememberAddress, wholeAddress } from '../settings/addresses.js';
import { flushFolder, flushTree } from '../store/flush.js';
import { rowsOfOne } from '../store/instance-rows.js';
import type { Environment, Home } from '../store/home.js';
import { removeFolder } from '../store/remove-folder.js';
import { type Descriptions, identityOf, type Outcome } from '../views/describe.js';
import type { KeysDeps } from '../views/keys.js';
import { prepareSetup } from './apply-setup.js';
import { type InstallPreview, previewOf } from './preview.js';
import { findOffer } from './search.js';
import { remoteOptions, type SourcesDeps } from './sources.js';
import { buildPinned, type Staging, stageAndPin } from './stage.js';
import { type SwitchDeps, switchVersion, uninstalledMeanwhile } from './switch-version.js';
import type { Watch } from './watch.js';

/** Previews that are neither installed nor discarded. Past this, the oldest is dropped. */
export const MAX_PENDING = 128;

export interface InstallOptions extends Watch {
  /** Where there is no jail, lets code that is not from a folder run without one. It is remembered across updates. */
  unconfined?: boolean;
  /** Binds the keys that its preview lists as `bindable`, before it first runs. Rejects if none is or would be bound. */
  bind?: boolean;
  /** Where a relative path starts. Default: the working directory. */
  cwd?: string;
  /** `false` leaves out the trial start of a first install, for a caller that sets the plugin up before it runs. */
  start?: boolean;
}

export interface PreviewOptions extends Watch {
  /** The language in which to show the plugin's name and description. Default: the host's. */
  locale?: string;
  /** The lock of an earlier install of a plugin that has a launcher, to get exactly those versions again. */
  lock?: string;
}

export interface SourceOptions extends PreviewOptions {
  /** The source to take an id from. */
  from?: string;
  /** `from` is the address of a catalog that need not be among the sources. */
  unlisted?: boolean;
  cwd?: string;
}

export interface AddOptions extends PreviewOptions, ServerOptions {}

/** Files that have been fetched and checked, and wait for consent. */
interface Pending {
  next: Package;
  preview: InstallPreview;
  from: PackageSource;
  stagingDir: string;
  root: string;
  setup?: Setup;
}

export interface InstallerDeps extends SourcesDeps, SwitchDeps, KeysDeps {
  home: Home;
  env: Environment;
  report: ReportError;
  descriptions: Descriptions;
  pluginLog: PluginLog;
  temporary?: boolean;
}

/** Stage and verify; then, once the owner has seen the preview, rename and switch. */
export class Installer {
  readonly #deps: InstallerDeps;
  readonly #pending = new Map<string, Pending>();

  constructor(deps: InstallerDeps) {
    this.#deps = deps;
  }

  async preview(typed: string, options: SourceOptions): Promise<InstallPreview> {
    const source =
      options.from === undefined
        ? parseSource(typed, options.cwd, this.#deps)
        : ({ kind: 'catalog', id: typed } as const);
    if (source.kind !== 'catalog')
      return this.#stage(source, { kind: source.kind, ref: describeSource(source), verified: false }, options);
    const { from, origin } = await findOffer(this.#deps, source.id, options);
    return this.#stage(from, origin, options);
  }

  async previewUpload(
    bytes: AsyncIterable<Uint8Array>,
    options: PreviewOptions & { name: string },
  ): Promise<InstallPreview> {
    await using folder = this.#deps.workspace.tempFolder('upload');
    const name = safeFileName(options.name);
    const { file } = await writeDraft(bytes, join(folder.path, name), name, options.signal);
    return await this.#stage({ kind: 'archive', path: file }, { kind: 'upload', ref: name, verified: false }, options);
  }

  async previewAdd(given: ServerDescription, options: AddOptions): Promise<InstallPreview> {
    const { server, ref, ...setup } = planServer(this.#deps, given, options);
    return this.#stageServer({ kind: 'server', ref, verified: false, server }, options, setup);
  }

  /** Null when its source has nothing newer, and its files are intact. */
  async previewUpdate(id: string, watch: Watch): Promise<InstallPreview | null> {
    const installed = this.#deps.registry.get(id).package;
    const { plugin, origin, digest } = installed;
    // An update that was killed just after its switch leaves old files, which no later install may come to clear.
    await this.#deps.packages.collectGarbage();
    if (origin.kind === 'upload') return null;
    let preview: InstallPreview;
    if (origin.server) {
      preview = await this.#stageServer({ ...origin, fetchedDigest: undefined }, watch);
    } else if (origin.kind === 'catalog' || origin.kind === 'built-in') {
      const offer = await findOffer(this.#deps, plugin.id, { from: origin.ref, signal: watch.signal });
      const isCurrent = origin.kind === 'catalog' && !plugin.pin && !isNewer(offer.version, plugin.version);
      if (isCurrent && (await isIntact(installed))) return null;
      preview = await this.#stage(offer.from, offer.origin, watch);
    } else {
      preview = await this.preview(await wholeAddress(this.#deps.secrets, origin.ref), watch);
    }
    const { next } = this.#get(preview.ticket);
    const isSame = next.plugin.id === plugin.id;
    const isChanged = next.digest !== (origin.fetchedDigest ?? digest);
    const isUpdate = isChanged && (isFromFolder(origin) || !isOlder(next.plugin.version, plugin.version));
    if (isSame && (isUpdate || !(await isIntact(installed)))) return preview;
    await this.discard(preview.ticket);
    if (isSame) return null;
    throw new PlugyardError('SOURCE_INVALID', `${origin.ref} now holds ${next.plugin.id}, and not ${plugin.id}.`, {
      hint: 'Nothing was changed. If you want that plugin, install it.',
    });
  }

  /** The ticket is spent, whatever the outcome. */
  async install(ticket: string, options: InstallOptions & { signal: AbortSignal }): Promise<Outcome> {
    const { database, registry, lifecycle, packages, switches, workspace, secrets, descriptions, report } = this.#deps;
    const { unconfined, bind, start = true, signal } = options;
    const pending = this.#get(ticket);
    const { next, preview, from, stagingDir, setup } = pending;
    this.#pending.delete(ticket);
    const toolsBefore = this.#listedTools(next.plugin.id);
    const scope = new Scope();
    scope.defer(() => packages.collectGarbage());
    scope.defer(() => removeFolder(stagingDir));
    let isUpdate: boolean;
    let scriptProblems: string[];
    try {
      if (preview.needsUnconfined && !unconfined) throw noJail(preview);
      scope.defer(workspace.hold(next.folder));
      if (from.kind === 'url') await rememberAddress(secrets, from.url);
      const bindings = bind ? await this.#bindingsFor(pending) : [];
      const saveSetup = setup && (await prepareSetup(this.#deps, next.plugin, setup));
      const setUp = (): void => {
        saveSetup?.();
        for (const binding of bindings) saveBinding(database, next.plugin.id, binding);
      };
      scriptProblems = await this.#runScripts(pending, options);
      // The files reach the disk before the store names them, so a power cut leaves one whole version.
      if (!this.#deps.temporary) await flushTree(pending.root);
      await renameWithRetry(pending.root, next.dir);
      flushFolder(this.#deps.home.packages);
      isUpdate = await switches.run(next.plugin.id, async () => {
        const installed = registry.plugin(next.plugin.id);
        // An update that adds no permission needs no consent, so it must not reinstall a plugin that the owner has removed.
        if (preview.replaces && !installed) throw uninstalledMeanwhile(next.plugin.id);
        await switchVersion(this.#deps, next, {
          unconfined: consentAfter(preview, installed?.unconfined),
          signal,
          setUp: setup || bindings.length > 0 ? setUp : undefined,
        });
        return installed !== undefined && !setup;
      });
    } finally {
      // A failed clean-up is retried later, and must not replace the install's own outcome.
      await scope.close().catch(report);
    }
    // A first install is kept even if it cannot start yet: it may only lack a setting or a grant.
    const { id } = registry.get(next.plugin.id);
    for (const text of scriptProblems) this.#deps.pluginLog.add(id, 'warn', text);
    const problem =
      isUpdate || !start
        ? (await this.#deps.configurations.blockerOf(registry.get(id)))?.toJSON()
        : await lifecycle.verify(id, signal);
    if (!isUpdate) for (const other of registry.instanceIds(id)) await lifecycle.syncUntil(other, signal);
    const toolsNow = this.#listedTools(id);
    return {
      ...(await descriptions.outcome(id, problem && withScriptHint(problem, scriptProblems))),
      ...(toolsBefore && toolsNow && { toolChanges: toolChanges(toolsBefore, toolsNow) }),
      ...(scriptProblems.length > 0 && { scriptProblems }),
    };
  }

  async discard(ticket: string): Promise<void> {
    const pending = this.#pending.get(ticket);
    this.#pending.delete(ticket);
    if (pending) await removeFolder(pending.stagingDir);
  }

  /** Throws if no key would be bound, since the owner must not believe that one is. */
  async #bindingsFor({ next, preview: { bindable = [] }, setup }: Pending): Promise<Binding[]> {
    const { id } = next.plugin;
    if (bindable.length > 0 || readBindings(rowsOfOne(this.#deps.database, id)).length > 0) return bindable;
    const reason = await whyNotBindable({ package: next, grants: setup?.grants ?? [] }, this.#deps.confinement);
    const { code, message, ...advice } = reason ?? {
      code: 'INPUT_INVALID',
      message: 'it is not known which host each is for',
      hint: 'Grant it the host of its API. Or install it without the key, bind that to its host, and then set it.',
    };
    throw new PlugyardError(code, `${id} was not installed, since no key of it can be bound: ${message}.`, advice);
  }

  /** Only for a plugin whose manifest leaves its tools to its server. A preview shows the changes of any other. */
  #listedTools(id: string): OfferedTool[] | undefined {
    const instance = this.#deps.registry.find(id);
    return instance?.plugin.toolPolicy.undeclared && this.#deps.catalog.get(instance)?.offer.tools.map(toOfferedTool);
  }

  /** They change the staged files, and so the digest. Resolves with what went wrong. */
  async #runScripts(pending: Pending, watch: Watch): Promise<string[]> {
    const { next, preview, setup, stagingDir } = pending;
    const { plugin } = next;
    if (!plugin.pin?.scripts.length) return [];
    if (preview.enforcement.by !== 'jail')
      return [`The install scripts of ${plugin.pin.scripts.join(', ')} were not run, since there is no jail.`];
    const grants = [...(this.#deps.registry.find(plugin.id)?.grants ?? []), ...(setup?.grants ?? [])];
    const built = await buildPinned(this.#deps, pending.root, plugin.pin, grants, this.#staging(stagingDir, watch));
    next.origin = { ...next.origin, fetchedDigest: next.digest };
    next.digest = built.digest;
    pending.root = built.root;
    return built.failures;
  }

  async #stageServer(origin: Origin, options: PreviewOptions, setup?: Setup): Promise<InstallPreview> {
    await using folder = this.#deps.workspace.tempFolder('server');
    await writeFile(join(folder.path, SERVER_MANIFEST), `${JSON.stringify(origin.server, null, 2)}\n`);
    return await this.#stage({ kind: 'folder', path: folder.path }, origin, options, setup);
  }

  #staging(dir: string, { signal, onProgress }: Watch): Staging {
    const { home, env, locale, formats, report } = this.#deps;
    const show = guarded((progress: Progress) => onProgress?.(progress), report);
    const options: Staging['options'] = {
      ...remoteOptions(this.#deps, signal),
      locale,
      formats,
      home: home.root,
      github: { apiUrl: env.GITHUB_API_URL || undefined, token: env.GITHUB_TOKEN || undefined },
      onProgress: (bytes) => show(downloadProgress('the package', bytes)),
    };
    return { dir, options, onProgress: show };
  }

  async #stage(from: PackageSource, origin: Origin, options: PreviewOptions, setup?: Setup): Promise<InstallPreview> {
    const { packages, registry, workspace, formats } = this.#deps;
    const { locale, lock } = options;
    if (from.kind === 'entry') checkCompatibility(from.entry.requires);
    const stagingDir = workspace.makeFolder('staging');
    try {
      const staging = this.#staging(stagingDir, options);
      const { root, digest, sourceDigest, plugin, warnings } = await stageAndPin(this.#deps, from, staging, lock);
      checkCompatibility(plugin.requires);
      await verifyFiles(plugin, root).catch((error: unknown) => {
        // The staging folder means nothing to the owner, and is gone when they read this.
        const info = toErrorInfo(error);
        throw PlugyardError.from({ ...info, message: info.message.replaceAll(root, 'the package') });
      });
      const [known = plugin.id] = registry.instanceIds(plugin.id);
      if (known !== plugin.id) {
        throw new PlugyardError(
          'ALREADY_EXISTS',
          `The id ${plugin.id} differs from the installed ${known} only in letter case.`,
          {
            hint: 'Spell it the same way to replace that plugin, or first uninstall that one with its data.',
            remedy: { action: 'uninstall', plugin: known, purge: true },
          },
        );
      }
      const next = packages.reserve({ plugin, digest, origin: { ...origin, ...(sourceDigest && { sourceDigest }) } });
      const preview = await previewOf(this.#deps, next, warnings, setup);
      if (locale) preview.plugin = identityOf((await loadManifest(root, { locale, formats })).plugin);
      this.#pending.set(preview.ticket, { next, preview, from, stagingDir, root, setup });
      const [oldest] = this.#pending.keys();
      if (oldest && this.#pending.size > MAX_PENDING) await this.discard(oldest);
      return structuredClone(preview);
    } catch (error) {
      await removeFolder(stagingDir);
      throw error;
    }
  }

  #get(ticket: string): Pending {
    const pending = this.#pending.get(ticket);
    if (pending) return pending;
    throw new PlugyardError('NOT_FOUND', 'That preview has been used, or has expired.', {
      hint: 'Start the install again.',
    });
  }
}

function withScriptHint(problem: ErrorInfo, scriptProblems: string[]): ErrorInfo {
  if (problem.code !== 'PLUGIN_CRASHED' || scriptProblems.length === 0) return problem;
  const cure =
    'Install what that script lacks, or grant the hosts that it downloads from, and install the server again.';
  return { ...problem, hint: `It probably needs a native module whose install script did not succeed. ${cure}` };
}

function consentAfter(preview: InstallPreview, before: UnconfinedConsent | undefined): UnconfinedConsent | undefined {
  if (preview.needsUnconfined) return 'any';
  return before ?? (preview.enforcement.jailProblem && isFromFolder(preview.origin) ? 'folder' : undefined);
}

function noJail({ plugin, enforcement }: InstallPreview): PlugyardError {
  const { cause = '', cure = '' } = enforcement.jailProblem ?? {};
  return new PlugyardError(
    'CONSENT_REQUIRED',
    `${plugin.id} did not come from a folder, and there is no jail to run it in. ${cause}`,
    {
      hint: `${cure} Or, if you trust it with all of your own rights, install it unconfined.`,
      remedy: { action: 'retry', with: 'unconfined' },
    },
  );
}
