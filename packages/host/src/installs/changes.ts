import type { Plugin, ToolDeclaration } from '@plugyard/core';
import { compareSettings } from '@plugyard/settings-migrate';
import type { Registry } from '../instances/registry.js';
import type { Origin, Package } from '../packages/packages.js';
import { describeRuntime, type InstanceSettings, permissionLines } from '../views/permission-lines.js';

/** One line of the difference between two versions. */
export interface Change {
  area: 'source' | 'permission' | 'tool' | 'command' | 'setting';
  kind: 'added' | 'removed' | 'changed';
  text: string;
  /** The new version could do something that the owner has not agreed to, so they are asked again. */
  widens: boolean;
}

interface Version extends Package {
  settings: InstanceSettings;
}

/** Something that a version has. `widens` applies if the other version lacks it. */
type Item = Pick<Change, 'text' | 'widens'> & { key: string };

export function changesBetween(registry: Registry, from: Package, to: Package): Change[] {
  const before = { ...from, settings: registry.settingsUnder(from.plugin) };
  const after = { ...to, settings: registry.settingsUnder(to.plugin) };
  const commandsOf = ({ plugin }: Package): Item[] =>
    plugin.commands.map(({ name }) => ({ key: name, text: `/${name}`, widens: false }));
  return [
    ...sourceChanges(before, after),
    ...permissionChanges(before, after),
    ...toolChanges(from.plugin, to.plugin),
    ...addedAndRemoved('command', commandsOf(from), commandsOf(to)),
    ...settingChanges(from.plugin, to.plugin),
  ];
}

/** Code from elsewhere gets the secrets and data of the plugin that it replaces, whoever wrote it. */
function sourceChanges(before: Version, after: Version): Change[] {
  const changes: Change[] = [];
  const add = (text: string, widens: boolean): void =>
    void changes.push({ area: 'source', kind: 'changed', text, widens });
  if (publisherOf(before.origin) !== publisherOf(after.origin))
    add(`comes from ${after.origin.ref}, not ${before.origin.ref}`, true);
  const [was, now] = [before.plugin.pin, after.plugin.pin];
  if (was && now && was.hash !== now.hash) {
    const text =
      was.version === now.version ? `the dependencies of ${now.name}` : `${now.name} ${was.version} → ${now.version}`;
    add(text, false);
  }
  const runsOf = (version: Version): string => describeRuntime(version, version.settings.get(version.plugin.id));
  const runs = runsOf(after);
  if (runsOf(before) !== runs) add(`now runs ${runs}`, before.plugin.runtime.kind !== after.plugin.runtime.kind);
  return changes;
}

function publisherOf({ kind, ref }: Origin): string {
  return `${kind} ${kind === 'github' ? ref.replace(/@.*/, '').toLowerCase() : ref}`;
}

function permissionChanges(before: Version, after: Version): Change[] {
  const hadAnyHost = before.plugin.permissions.network.anyPublic !== undefined;
  const itemsOf = (version: Version): Item[] =>
    permissionLines(version, version.settings).map(({ key, text }) => ({
      key,
      text,
      widens: !(hadAnyHost && key.startsWith('network:')),
    }));
  return addedAndRemoved('permission', itemsOf(before), itemsOf(after));
}

function toolChanges(before: Plugin, after: Plugin): Change[] {
  const describe = (tool: ToolDeclaration): string =>
    tool.readOnly ? 'read-only' : tool.effects === 'none' ? 'runs unasked' : 'asks first';
  const isUnasked = (tool: Pick<ToolDeclaration, 'effects'> | undefined): boolean => tool?.effects === 'none';
  const itemsOf = ({ tools }: Plugin): Item[] =>
    tools.map((tool) => ({ key: tool.name, text: `${tool.name} (${describe(tool)})`, widens: isUnasked(tool) }));
  const changes = addedAndRemoved('tool', itemsOf(before), itemsOf(after));
  for (const tool of after.tools) {
    const old = before.tools.find(({ name }) => name === tool.name);
    if (!old || describe(old) === describe(tool)) continue;
    const widens = tool.readOnly || (isUnasked(tool) && !isUnasked(old));
    changes.push({ area: 'tool', kind: 'changed', text: `${tool.name}: ${describe(old)} → ${describe(tool)}`, widens });
  }
  if (isUnasked(after.toolPolicy.undeclared) && !isUnasked(before.toolPolicy.undeclared)) {
    changes.push({ area: 'tool', kind: 'changed', text: "all of its server's tools now run unasked", widens: true });
  }
  return changes;
}

function settingChanges(before: Plugin, after: Plugin): Change[] {
  const { added, removed, changed, problems } = compareSettings(before.settings, after.settings);
  const change = (kind: Change['kind'], text: string): Change => ({ area: 'setting', kind, text, widens: false });
  const lossOf = (key: string): string =>
    problems.some((problem) => problem.key === key) ? ' (no migration: a value that you set may stop applying)' : '';
  return [
    ...added.map((key) => change('added', key)),
    ...removed.map((key) => change('removed', `${key}${lossOf(key)}`)),
    ...changed.map(({ key, changes }) => change('changed', `${key}: ${changes.join(', ')}${lossOf(key)}`)),
  ];
}

function addedAndRemoved(area: Change['area'], before: Item[], after: Item[]): Change[] {
  const onlyIn = (items: Item[], others: Item[]): Item[] => {
    const keys = new Set(others.map(({ key }) => key));
    return items.filter(({ key }) => !keys.has(key));
  };
  return [
    ...onlyIn(after, before).map(({ text, widens }): Change => ({ area, kind: 'added', text, widens })),
    ...onlyIn(before, after).map(({ text }): Change => ({ area, kind: 'removed', text, widens: false })),
  ];
}
