import type { Plugin, ToolDeclaration } from '@plugyard/core';
import { compareSettings } from '@plugyard/settings-migrate';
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

interface Version extends Pick<Package, 'plugin' | 'traits' | 'origin'> {
  settings: InstanceSettings;
}

export function changesBetween(before: Version, after: Version): Change[] {
  return [
    ...sourceChanges(before, after),
    ...permissionChanges(before, after),
    ...toolChanges(before.plugin, after.plugin),
    ...addedAndRemoved(
      'command',
      before.plugin.commands,
      after.plugin.commands,
      ({ name }) => name,
      ({ name }) => `/${name}`,
    ),
    ...settingChanges(before.plugin, after.plugin),
  ];
}

/** Code from elsewhere gets the secrets and data of the plugin that it replaces, whoever wrote it. */
function sourceChanges(before: Version, after: Version): Change[] {
  const changes: Change[] = [];
  if (publisherOf(before.origin) !== publisherOf(after.origin)) {
    changes.push({
      area: 'source',
      kind: 'changed',
      text: `comes from ${after.origin.ref}, not ${before.origin.ref}`,
      widens: true,
    });
  }
  const [was, now] = [before.plugin.pin, after.plugin.pin];
  if (was && now && was.hash !== now.hash) {
    const text =
      was.version === now.version ? `the dependencies of ${now.name}` : `${now.name} ${was.version} → ${now.version}`;
    changes.push({ area: 'source', kind: 'changed', text, widens: false });
  }
  const runsOf = (version: Version): string => describeRuntime(version, version.settings.get(version.plugin.id));
  const runs = runsOf(after);
  if (runsOf(before) !== runs) {
    changes.push({
      area: 'source',
      kind: 'changed',
      text: `now runs ${runs}`,
      widens: before.plugin.runtime.kind !== after.plugin.runtime.kind,
    });
  }
  return changes;
}

function publisherOf({ kind, ref }: Origin): string {
  return `${kind} ${kind === 'github' ? ref.replace(/@.*/, '').toLowerCase() : ref}`;
}

function permissionChanges(before: Version, after: Version): Change[] {
  const hadAnyHost = before.plugin.permissions.network.anyPublic !== undefined;
  return addedAndRemoved(
    'permission',
    permissionLines(before, before.settings),
    permissionLines(after, after.settings),
    ({ key }) => key,
    ({ text }) => text,
    ({ key }) => !(hadAnyHost && key.startsWith('network:')),
  );
}

function toolChanges(before: Plugin, after: Plugin): Change[] {
  const describe = (tool: ToolDeclaration): string =>
    tool.readOnly ? 'read-only' : tool.effects === 'none' ? 'runs unasked' : 'asks first';
  const isUnasked = (tool: Pick<ToolDeclaration, 'effects'> | undefined): boolean => tool?.effects === 'none';
  const changes = addedAndRemoved(
    'tool',
    before.tools,
    after.tools,
    ({ name }) => name,
    (tool) => `${tool.name} (${describe(tool)})`,
    isUnasked,
  );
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

function addedAndRemoved<T>(
  area: Change['area'],
  before: T[],
  after: T[],
  keyOf: (item: T) => string,
  textOf: (item: T) => string,
  widens: (added: T) => boolean = () => false,
): Change[] {
  const onlyIn = (items: T[], others: T[]): T[] => {
    const keys = new Set(others.map(keyOf));
    return items.filter((item) => !keys.has(keyOf(item)));
  };
  return [
    ...onlyIn(after, before).map((item): Change => ({ area, kind: 'added', text: textOf(item), widens: widens(item) })),
    ...onlyIn(before, after).map((item): Change => ({ area, kind: 'removed', text: textOf(item), widens: false })),
  ];
}
