import type { Change, InstallPreview, RollbackPreview, ToolChanges } from '@plugyard/host';
import { dim, green, lines, red, section, table, yellow } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';
import { warningsView } from './error.js';
import { enforcementView, grantsView, permissionsView, titleView } from './plugins.js';
import { toolMode } from './tools.js';

const INHERITS_DATA = 'It gets the settings, secrets and data that an earlier plugin with this id left behind.';
const SIGNS = { added: green('+'), removed: red('-'), changed: yellow('~') };

/** What the owner reads before any of a plugin's code runs. */
export function previewView(preview: InstallPreview): string {
  const { plugin, origin, replaces, access, pin } = preview;
  return `${lines(
    titleView(plugin),
    dim(oneLine(`From ${origin.ref}${origin.verified ? ', checksum verified' : ''}. Runs ${preview.runs}.`)),
    replaces?.isDowngrade && yellow(`This is a downgrade from ${oneLine(replaces.version)}.`),
    replaces && section(`Changes from ${oneLine(replaces.version)}`, changesView(replaces.changes)),
    section('Permissions', permissionsView(preview.permissions)),
    access && section('Granted', grantsView(access.grants), notGrantedView(access)),
    section(
      'Keys that it need not see',
      table((preview.bindable ?? []).map(({ name, hosts }) => [name, `can be bound to ${hosts.join(', ')}`])),
    ),
    section('Install scripts, which run only in the jail', oneLine(pin?.scripts.join(', ') ?? '')),
    !replaces && section('Tools', table(preview.tools.map((tool) => [tool.name, toolMode(tool)])), preview.otherTools),
    section('Enforced', enforcementView(preview.enforcement)),
    section('Not supported by this host', preview.unserved.map(oneLine)),
    preview.inheritsData && yellow(`\n${INHERITS_DATA}`),
    preview.warnings.length > 0 && `\n${warningsView(preview.warnings)}`,
  )}\n\n`;
}

/** What one of several plugins would be allowed, in short. */
export function accessView({ plugin, permissions, access, pin, inheritsData, unserved }: InstallPreview): string {
  return lines(
    pin && dim(oneLine(`Pinned at ${plugin.version}.`)),
    permissionsView(permissions),
    !!access?.grants.length && grantsView(access.grants),
    access && notGrantedView(access),
    !!pin?.scripts.length && oneLine(`Install scripts, which run only in the jail: ${pin.scripts.join(', ')}`),
    unserved.map((sentence) => dim(oneLine(sentence))),
    inheritsData && yellow(INHERITS_DATA),
  );
}

export function rollbackView({ version, changes, settings }: RollbackPreview): string {
  const rows = settings.map(({ instance, key, from = 'no such setting', to = 'no such setting' }) =>
    [instance, key, `${from} → ${to}`].map(oneLine),
  );
  return lines(
    `It would go back to ${oneLine(version)}, and keep its secrets and data.`,
    section('Changes', changesView(changes)),
    rows.length > 0 && section('Values that go back', table(rows)),
  );
}

/** A server's tools are known only once it has run, so these come after the update. */
export function toolChangesView(changes: ToolChanges): string {
  const kinds = ['added', 'removed', 'changed'] as const;
  const rows = kinds.flatMap((kind) => changes[kind].map((name) => [`${SIGNS[kind]} tool`, name]));
  return table(rows) || 'Its tools are the same.';
}

function notGrantedView({ notOffered }: { notOffered: string[] }): string {
  return lines(notOffered.map((why) => yellow(oneLine(`Not granted: ${why}`))));
}

function changesView(changes: Change[]): string {
  const rows = changes.map(({ kind, area, text, widens }) => [
    `${SIGNS[kind]} ${area}`,
    widens ? `${text} ${yellow('(needs your consent)')}` : text,
  ]);
  return table(rows) || 'No changes to its permissions, tools or settings.';
}
