import { type ErrorInfo, type Grant, lazy, PlugyardError, toErrorInfo } from '@plugyard/core';
import type { InstancesApi } from '../api/instances-api.js';
import type { PluginsApi } from '../api/plugins-api.js';
import type { SecretsApi } from '../api/secrets-api.js';
import type { SettingsApi } from '../api/settings-api.js';
import type { InstallOptions } from '../installs/installer.js';
import type { InstallPreview } from '../installs/preview.js';
import type { Watch } from '../installs/watch.js';
import { checkGrant, saveGrants, toGrants } from '../instances/grants.js';
import { saveToolChoice } from '../instances/tool-choices.js';
import { saveToolPins } from '../instances/tool-pins.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { hashOf } from '../packages/packages.js';
import type { SourcesDeps } from '../installs/sources.js';
import type { Environment, Home } from '../store/home.js';
import type { Descriptions, Outcome } from '../views/describe.js';
import type { ExportedInstance, ExportedPlugin, Inventory } from './inventory.js';

/** One plugin of the file. With neither a `preview` nor an `error`, exactly that code is installed already. */
export interface PlannedPlugin extends Omit<ExportedPlugin, 'lock'> {
  preview?: InstallPreview;
  error?: ErrorInfo;
}

export interface Applied extends Outcome {
  /** The secrets that had a value where the file was written, and have none here. */
  missingSecrets: { instance: string; name: string }[];
  /** Why a setting, a grant, a binding or a limit could not be taken over, such as a folder that this machine lacks. */
  skipped: string[];
}

/** One set of plugins on several machines. `text` is an export as JSON. */
export interface InventoryApi {
  export(): Promise<Inventory>;
  /** Fetches what is not installed yet, and runs none of it. `cwd` is the file's folder. */
  preview(text: string, options?: Watch & { cwd?: string }): Promise<PlannedPlugin[]>;
  /**
   * Installs the `ticket` of one plugin's preview, and gives the plugin all that the file lists for it. Calling this
   * is the consent. What the file does not list stays as it is.
   */
  apply(
    text: string,
    id: string,
    options?: Watch & Pick<InstallOptions, 'unconfined'> & { ticket?: string },
  ): Promise<Applied>;
}

interface Deps extends SourcesDeps {
  lifecycle: Lifecycle;
  descriptions: Descriptions;
  home: Home;
  env: Environment;
  closing: AbortSignal;
}

interface Apis {
  plugins: PluginsApi;
  instances: InstancesApi;
  settings: SettingsApi;
  secrets: SecretsApi;
}

export function inventoryApi(deps: Deps, { plugins, instances, settings, secrets: keys }: Apis): InventoryApi {
  const { registry, database, lifecycle, descriptions } = deps;
  const loadParser = lazy(() => import('./parse-inventory.js'));
  const isInstalled = ({ id, hash }: ExportedPlugin): boolean => {
    const current = registry.plugin(id)?.current;
    return current !== undefined && hashOf(current) === hash;
  };

  /** `apply` is called with the same text for each plugin of a file. */
  let lastApplied: { text: string; inventory: Inventory } | undefined;

  async function applyGrant(id: string, { kind, target }: Grant): Promise<void> {
    const isPath = kind === 'read' || kind === 'write';
    const [grant = { kind, target }] = isPath ? toGrants({ [kind]: [target] }, deps.env) : [];
    checkGrant(grant, deps.home);
    saveGrants(database, id, [grant]);
  }

  /** One part that fails does not keep the others from being set. */
  async function setUp(wanted: ExportedInstance, skipped: string[]): Promise<void> {
    const { id, grants = [], tools = {}, pins = {}, limits = {}, bindings = {}, settings: values = {} } = wanted;
    const [plugin = '', name] = id.split('@');
    if (name !== undefined && !registry.find(id)) await instances.add(plugin, name);
    if (wanted.disabled) await plugins.disable(id);
    for (const [tool, { on, allow = false, timeoutSeconds }] of Object.entries(tools))
      saveToolChoice(database, id, tool, { switchedOn: on, alwaysAllowed: allow, timeoutSeconds });
    const accepted = Object.entries(pins).map(([tool, pin]) => ({ tool, ...pin }));
    saveToolPins(database, id, accepted);
    const skip = (error: unknown): void => void skipped.push(`${id}: ${toErrorInfo(error).message}`);
    for (const [key, hosts] of Object.entries(bindings)) await keys.bind(id, key, hosts).catch(skip);
    for (const grant of grants) await applyGrant(id, grant).catch(skip);
    for (const [key, value] of Object.entries(limits)) await plugins.setLimit(id, key, value).catch(skip);
    for (const [key, value] of Object.entries(values)) await settings.set(id, key, value).catch(skip);
    await lifecycle.sync(id);
  }

  return {
    export: async () => (await import('./export.js')).exportInventory(registry, (id) => plugins.lock(id)),
    async preview(text, { cwd, ...watch } = {}) {
      const [{ parseInventory }, { previewEach }, { stageExported }] = await Promise.all([
        loadParser(),
        import('../installs/preview-each.js'),
        import('./stage-exported.js'),
      ]);
      const jobs = parseInventory(text).plugins.map((wanted) => {
        const { lock: _lock, ...shown } = wanted;
        return { wanted, shown, stage: (own: Watch) => stageExported(plugins, wanted, { ...own, cwd }) };
      });
      const missing = jobs.filter(({ wanted }) => !isInstalled(wanted));
      await previewEach(plugins, missing, watch);
      return jobs.map(({ shown }) => shown);
    },
    async apply(text, id, { ticket, ...options } = {}) {
      const { parseInventory } = await loadParser();
      if (lastApplied?.text !== text) lastApplied = { text, inventory: parseInventory(text) };
      const wanted = lastApplied.inventory.plugins.find((plugin) => plugin.id === id);
      if (!wanted) throw new PlugyardError('NOT_FOUND', `The file does not list ${id}.`);
      if (ticket !== undefined) await plugins.install({ ticket }, { ...options, start: false });
      if (!isInstalled(wanted)) {
        throw new PlugyardError('CHECKSUM_MISMATCH', `The installed ${id} is not the code that the file names.`, {
          hint: 'Its settings and grants were not applied. Preview the file again.',
        });
      }
      const skipped: string[] = [];
      for (const instance of wanted.instances) await setUp(instance, skipped);
      const { kind, ref } = wanted.source;
      if (kind === 'catalog' && ticket !== undefined) {
        const { addSource, sourceAddresses } = await import('../installs/sources.js');
        if (!sourceAddresses(deps).some(({ url }) => url === ref)) await addSource(deps, ref, options);
      }
      const problem = registry.get(id).disabled
        ? undefined
        : await lifecycle.verify(id, options.signal ?? deps.closing);
      const missingSecrets = wanted.instances.flatMap(({ id: instance, secrets = [] }) =>
        secrets.filter((name) => !registry.get(instance).sealed.has(name)).map((name) => ({ instance, name })),
      );
      return { ...(await descriptions.outcome(id, problem)), missingSecrets, skipped };
    },
  };
}
