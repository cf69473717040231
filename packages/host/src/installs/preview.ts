import type { FileIssue, Grant, Pin } from '@plugyard/core';
import { readBindings } from '../instances/bindings.js';
import type { Binding } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import { toolName } from '../instances/tool-names.js';
import { mayRunUnconfined } from '../lifecycle/confinement.js';
import { type Enforcement, enforcementOf } from '../lifecycle/enforcement.js';
import { hashOf, isFromFolder, type Origin, type Package } from '../packages/packages.js';
import { isOlder } from '../packages/versions.js';
import type { Setup } from '../servers/plan.js';
import type { Database } from '../store/database.js';
import { rowsOfOne } from '../store/instance-rows.js';
import { identityOf, type PluginIdentity } from '../views/describe.js';
import { bindingOffers, type KeysDeps } from '../views/keys.js';
import { describeRuntime, type PermissionLine, permissionLines } from '../views/permission-lines.js';
import { type Change, changesBetween } from './changes.js';

/** What the owner needs in order to decide. It comes from the package's own manifest, and no code has run. */
export interface InstallPreview {
  /** Installs exactly these files, even if their source has changed since. */
  ticket: string;
  plugin: PluginIdentity;
  origin: Origin;
  /** Of its code. An export has the same. */
  hash: string;
  runs: string;
  /** Of the files' paths and contents. */
  digest: string;
  /** What was installed in place of its launcher. Its install scripts run after consent, and only in the jail. */
  pin?: Pick<Pin, 'registry' | 'name' | 'version' | 'hash' | 'scripts'>;
  permissions: PermissionLine[];
  /** For a server that is being added: what it is granted, and why a host or a path that it names is not. */
  access?: { grants: Grant[]; notOffered: string[] };
  /** For a new plugin or server: the keys that `bind` would keep from it, with the hosts that would get each. */
  bindable?: Binding[];
  tools: { name: string; readOnly: boolean; asksFirst: boolean }[];
  /** A sentence on the tools that only the plugin's server can name. */
  otherTools?: string;
  enforcement: Enforcement;
  /** There is no jail and the code is not from a folder, so it needs separate consent. */
  needsUnconfined: boolean;
  /** An earlier plugin with this id was uninstalled without a purge. */
  inheritsData: boolean;
  replaces?: {
    version: string;
    /** The version that is installed is the later one. */
    isDowngrade?: true;
    changes: Change[];
    /** Whether any change needs the owner's consent. */
    widens: boolean;
  };
  unserved: string[];
  warnings: FileIssue[];
}

export async function previewOf(
  deps: KeysDeps & { registry: Registry; database: Database },
  next: Package,
  warnings: FileIssue[],
  setup?: Setup,
): Promise<InstallPreview> {
  const { registry, confinement, database } = deps;
  const { plugin, origin, digest } = next;
  const { pin } = plugin;
  const installed = registry.plugin(plugin.id);
  const first = installed && registry.get(installed.id);
  const grants = [...(first?.grants ?? []), ...(setup?.grants ?? [])];
  const enforcement = await enforcementOf(next, grants, confinement);
  const bound = readBindings(rowsOfOne(database, plugin.id)).map(({ name }) => name);
  const offers = installed && !setup ? [] : await bindingOffers(deps, { package: next, grants });
  const bindable = offers.filter(({ name }) => !bound.includes(name));
  const settings = registry.settingsUnder(plugin);
  const changes = installed ? changesBetween(registry, installed.current, next) : [];
  const lacksConsent =
    enforcement.by === 'none' && !mayRunUnconfined({ unconfined: installed?.unconfined, package: next });
  const prefix = registry.prefixFor(plugin.id);
  const { undeclared } = plugin.toolPolicy;
  return {
    ticket: next.folder,
    plugin: identityOf(plugin),
    origin,
    hash: hashOf(next),
    runs: describeRuntime(next, setup ? {} : settings.get(plugin.id)),
    digest,
    ...(pin && {
      pin: { registry: pin.registry, name: pin.name, version: pin.version, hash: pin.hash, scripts: pin.scripts },
    }),
    ...(setup && { access: { grants: setup.grants, notOffered: setup.notOffered } }),
    ...(bindable.length > 0 && { bindable }),
    permissions: permissionLines(next, settings),
    tools: plugin.tools
      .filter(({ internal }) => !internal)
      .map(({ name, readOnly, effects }) => ({
        name: toolName(prefix, name),
        readOnly,
        asksFirst: effects !== 'none',
      })),
    ...(undeclared && {
      otherTools: `Whatever its server lists. Those ${undeclared.effects === 'none' ? 'run without asking' : 'ask first'}${undeclared.defersToServer ? ', unless it marks them read-only and you accept that list' : ''}.`,
    }),
    enforcement,
    needsUnconfined: lacksConsent && !isFromFolder(origin),
    inheritsData: !installed && registry.instanceIds(plugin.id).length > 0,
    ...(installed && {
      replaces: {
        version: installed.current.plugin.version,
        ...(isOlder(plugin.version, installed.current.plugin.version) && { isDowngrade: true }),
        changes,
        widens: lacksConsent || setup !== undefined || changes.some(({ widens }) => widens),
      },
    }),
    unserved: plugin.unserved,
    warnings,
  };
}
