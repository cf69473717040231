import type { Registry } from '../instances/registry.js';
import type { Preferences } from '../store/preferences.js';

const KEY = 'found-updates';

export interface Update {
  plugin: string;
  version: string;
}

/** `over` is the folder of the package that it would replace, so that any later install outdates the finding. */
type Found = Update & { over: string | undefined };

interface Deps {
  preferences: Preferences;
  registry: Registry;
}

/** The updates that a check has found, and that are not installed yet. */
export function foundUpdates(deps: Deps): Update[] {
  return notYetInstalled(deps).map(({ plugin, version }) => ({ plugin, version }));
}

/** Records what a check of one plugin found. Without `version`, it is up to date. */
export function noteUpdateCheck(deps: Deps, plugin: string, version: string | undefined): void {
  const over = deps.registry.plugin(plugin)?.current.folder;
  const others = notYetInstalled(deps).filter((found) => found.plugin !== plugin);
  deps.preferences.set(KEY, version === undefined ? others : [...others, { plugin, version, over }]);
}

function notYetInstalled({ preferences, registry }: Deps): Found[] {
  return (preferences.get<Found[]>(KEY) ?? []).filter(
    ({ plugin, over }) => registry.plugin(plugin)?.current.folder === over,
  );
}
