import { join } from 'node:path';
import { PlugyardError, type Progress, Scope, toErrorInfo } from '@plugyard/core';
import { loadManifest } from '@plugyard/manifest-schema';
import { checkCompatibility, verifyFiles } from '@plugyard/manifest-schema/checks';
import { describeSource, type PackageSource, parseSource, renameWithRetry, stagePackage } from '@plugyard/packer';
import { downloadProgress } from '../assets/download-progress.js';
import { safeFileName } from '../assets/file-name.js';
import { writeDraft } from '../assets/library.js';
import type { UnconfinedConsent } from '../instances/instance.js';
import type { Confinement } from '../lifecycle/confinement.js';
import { guarded, type ReportError } from '../log/events.js';
import { isFromFolder, type Origin, type Package } from '../packages/packages.js';
import { isNewer, isOlder } from '../packages/versions.js';
import { rememberAddress, wholeAddress } from '../settings/addresses.js';
import type { Environment, Home } from '../store/home.js';
import { removeFolder } from '../store/remove-folder.js';
import { type Descriptions, identityOf, type Outcome } from '../views/describe.js';
import { type InstallPreview, previewOf } from './preview.js';
import { findOffer, remoteOptions, type SourcesDeps } from './sources.js';
import { type SwitchDeps, switchVersion, uninstalledMeanwhile } from './switch-version.js';

/** Previews that are neither installed nor discarded. Past this, the oldest is dropped. */
export const MAX_PENDING = 16;

/** For work that takes a while. */
export interface Watch {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface PreviewOptions extends Watch {
  /** The language in which to show the plugin's name and description. Default: the host's. */
  locale?: string;
}

/** Files that have been fetched and checked, and wait for consent. */
interface Pending {
  next: Package;
  preview: InstallPreview;
  from: PackageSource;
  stagingDir: string;
  root: string;
}

export interface InstallerDeps extends SourcesDeps, SwitchDeps {
  home: Home;
  env: Environment;
  report: ReportError;
  confinement: Confinement;
  descriptions: Descriptions;
}

/** Stage and verify; then, once the owner has seen the preview, rename and switch. */
export class Installer {
  readonly #deps: InstallerDeps;
  readonly #pending = new Map<string, Pending>();

  constructor(deps: InstallerDeps) {
    this.#deps = deps;
  }

  async preview(typed: string, options: PreviewOptions & { from?: string; cwd?: string }): Promise<InstallPreview> {
    const source =
      options.from === undefined
        ? parseSource(typed, options.cwd, this.#deps)
        : ({ kind: 'catalog', id: typed } as const);
    if (source.kind !== 'catalog')
      return this.#stage(source, { kind: source.kind, ref: describeSource(source), verified: false }, options);
    const { from, origin } = await findOffer(this.#deps, source.id, options.from, options.signal);
    return this.#stage(from, origin, options);
  }

  async previewUpload(
    bytes: AsyncIterable<Uint8Array>,
    options: PreviewOptions & { name: string },
  ): Promise<InstallPreview> {
    const dir = this.#deps.workspace.makeFolder('upload');
    try {
      const name = safeFileName(options.name);
      const { file } = await writeDraft(bytes, join(dir, name), name, options.signal);
      return await this.#stage(
        { kind: 'archive', path: file },
        { kind: 'upload', ref: name, verified: false },
        options,
      );
    } finally {
      await removeFolder(dir);
    }
  }

  /** Null when its source has nothing newer. */
  async previewUpdate(id: string, watch: Watch): Promise<InstallPreview | null> {
    const { plugin, origin, digest } = this.#deps.registry.get(id).package;
    // An update that was killed just after its switch leaves old files, which no later install may come to clear.
    await this.#deps.packages.collectGarbage();
    if (origin.kind === 'upload') return null;
    let preview: InstallPreview;
    if (origin.kind === 'catalog' || origin.kind === 'built-in') {
      const offer = await findOffer(this.#deps, plugin.id, origin.ref, watch.signal);
      if (origin.kind === 'catalog' && !isNewer(offer.version, plugin.version)) return null;
      preview = await this.#stage(offer.from, offer.origin, watch);
    } else {
      preview = await this.preview(await wholeAddress(this.#deps.secrets, origin.ref), watch);
    }
    const { next } = this.#get(preview.ticket);
    const isSame = next.plugin.id === plugin.id;
    if (isSame && next.digest !== digest && (isFromFolder(origin) || !isOlder(next.plugin.version, plugin.version)))
      return preview;
    await this.discard(preview.ticket);
    if (isSame) return null;
    throw new PlugyardError('SOURCE_INVALID', `${origin.ref} now holds ${next.plugin.id}, and not ${plugin.id}.`, {
      hint: 'Nothing was changed. If you want that plugin, install it.',
    });
  }

  /** The ticket is spent, whatever the outcome. */
  async install(
    ticket: string,
    { unconfined, start = true, signal }: { unconfined?: boolean; start?: boolean; signal: AbortSignal },
  ): Promise<Outcome> {
    const { registry, lifecycle, packages, switches, workspace, secrets, descriptions, report } = this.#deps;
    const { next, preview, from, stagingDir, root } = this.#get(ticket);
    this.#pending.delete(ticket);
    const scope = new Scope();
    scope.defer(() => packages.collectGarbage());
    scope.defer(() => removeFolder(stagingDir));
    let isUpdate: boolean;
    try {
      if (preview.needsUnconfined && !unconfined) throw noJail(preview);
      scope.defer(workspace.hold(next.folder));
      if (from.kind === 'url') await rememberAddress(secrets, from.url);
      await renameWithRetry(root, next.dir);
      isUpdate = await switches.run(next.plugin.id, async () => {
        const installed = registry.plugin(next.plugin.id);
        // An update that adds no permission needs no consent, so it must not reinstall a plugin that the owner has removed.
        if (preview.replaces && !installed) throw uninstalledMeanwhile(next.plugin.id);
        await switchVersion(this.#deps, next, { unconfined: consentAfter(preview, installed?.unconfined), signal });
        return installed !== undefined;
      });
    } finally {
      // A failed clean-up is retried later, and must not replace the install's own outcome.
      await scope.close().catch(report);
    }
    // A first install is kept even if it cannot start yet: it may only lack a setting or a grant.
    const { id } = registry.get(next.plugin.id);
    const problem =
      isUpdate || !start
        ? (await this.#deps.configurations.blockerOf(registry.get(id)))?.toJSON()
        : await lifecycle.verify(id, signal);
    if (!isUpdate) for (const other of registry.instanceIds(id)) await lifecycle.sync(other);
    return { ...(await descriptions.summary(registry.get(id))), ...(problem && { problem }) };
  }

  async discard(ticket: string): Promise<void> {
    const pending = this.#pending.get(ticket);
    this.#pending.delete(ticket);
    if (pending) await removeFolder(pending.stagingDir);
  }

  async #stage(
    from: PackageSource,
    origin: Origin,
    { signal, onProgress, locale }: PreviewOptions,
  ): Promise<InstallPreview> {
    const { packages, registry, workspace, home, env, formats, report } = this.#deps;
    if (from.kind === 'entry') checkCompatibility(from.entry.requires);
    const stagingDir = workspace.makeFolder('staging');
    try {
      const { root, digest, plugin, warnings } = await stagePackage(from, stagingDir, {
        ...remoteOptions(this.#deps, signal),
        locale: this.#deps.locale,
        formats,
        home: home.root,
        github: { apiUrl: env.GITHUB_API_URL || undefined, token: env.GITHUB_TOKEN || undefined },
        onProgress: guarded((bytes) => onProgress?.(downloadProgress('the package', bytes)), report),
      });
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
      const next = packages.reserve({ plugin, digest, origin });
      const preview = await previewOf(this.#deps, next, warnings);
      if (locale) preview.plugin = identityOf((await loadManifest(root, { locale, formats })).plugin);
      this.#pending.set(preview.ticket, { next, preview, from, stagingDir, root });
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

function consentAfter(preview: InstallPreview, before: UnconfinedConsent | undefined): UnconfinedConsent | undefined {
  if (preview.needsUnconfined) return 'any';
  return before ?? (preview.enforcement.by === 'none' && isFromFolder(preview.origin) ? 'folder' : undefined);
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
