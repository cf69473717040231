import { type ErrorInfo, paragraphs, replaceDirectionMarks } from '@plugyard/core';
import type {
  BrokenFolder,
  Enforcement,
  InstallPreview,
  MissingRequirement,
  PermissionLine,
  PluginIdentity,
  PluginInfo,
  PluginSummary,
  SearchResult,
} from '@plugyard/host';
import { withCommand } from '../remedies.js';
import type { ChannelView } from './api.js';

type Part = string | false | undefined;

/** Escapes a plugin's text as one line of Markdown, so that it cannot imitate our own formatting. */
export function plain(text: string): string {
  return replaceDirectionMarks(text, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_~[\]<>&|]|^[#+-]/g, '\\$&');
}

export function errorText({ message, hint, remedy }: ErrorInfo): string {
  return [message, ...withCommand(hint, remedy).split('\n')].map(plain).join('\n').trim();
}

/** Empty if there is no problem. */
export function problemText(problem: ErrorInfo | undefined): string {
  return problem ? `It cannot run yet: ${errorText(problem)}` : '';
}

export function noticesText(id: string, notices: MissingRequirement[]): string {
  const cure = ({ kind, name }: MissingRequirement): string =>
    kind === 'provider'
      ? `In a terminal, run \`plugyard providers set ${name}\`.`
      : `Send \`/plugins set ${id} ${name} VALUE\`.`;
  return paragraphs(...notices.map((notice) => `${plain(notice.message)} ${cure(notice)}`));
}

export function listText(plugins: (PluginSummary | BrokenFolder)[]): string {
  const rows = plugins.map(
    (plugin) => `${plugin.id}${'version' in plugin ? ` ${plugin.version}` : ''}: ${plugin.status.replace('-', ' ')}`,
  );
  return paragraphs(
    section('Plugins', rows) || 'No plugins are installed.',
    '`/plugins ID` opens the settings of one, `/plugins search` finds more, and `/plugins help` has the rest.',
  );
}

export function searchText({ found, problems }: SearchResult): string {
  const rows = found.map(
    ({ id, version, installed, description }) => `${id} ${version}${installed ? ' (installed)' : ''}: ${description}`,
  );
  return paragraphs(
    section('Found', rows) || 'Nothing was found.',
    section(
      'Not searched',
      problems.map(({ source, error }) => `${source}: ${error.message}`),
    ),
    rows.length > 0 && 'Send `/plugins install ID` to see what one asks for.',
  );
}

export function infoText(info: PluginInfo, channel: ChannelView | undefined): string {
  const { declared, granted, enforced } = info.permissions;
  return paragraphs(
    titleText(info),
    plain(`Status: ${info.status.replace('-', ' ')}. ${info.detail ?? ''}`),
    channel && section('Channel', channelLines(channel)),
    permissionsText(declared, enforced),
    section(
      'Granted',
      granted.map(({ kind, target }) => `${kind} ${target}`),
    ),
    section(
      'Refused lately',
      info.refusals.slice(0, 3).map(({ message, hint, remedy }) => withCommand(`${message} ${hint}`, remedy)),
    ),
    section(
      'Settings',
      info.settings.filter(({ applies }) => applies).map(({ key, display }) => `${key}: ${display}`),
    ),
    section(
      'Missing',
      info.missing.map(({ message }) => message),
    ),
    section('Tools', info.tools.map(toolLine)),
    section(
      'Commands',
      info.commands.map(({ name, description }) => `/${name}: ${description}`),
    ),
    section('Not supported by this host', info.unserved),
  );
}

/** What the owner reads before any of a plugin's code runs. */
export function previewText(preview: InstallPreview): string {
  const { plugin, origin, replaces, pin } = preview;
  const changes = replaces?.changes.map(
    ({ kind, area, text, widens }) => `${area} ${kind}: ${text}${widens ? ' (needs your consent)' : ''}`,
  );
  return paragraphs(
    titleText(plugin),
    plain(`From ${origin.ref}${origin.verified ? ', checksum verified' : ''}. Runs ${preview.runs}.`),
    replaces?.isDowngrade && plain(`This is a downgrade from ${replaces.version}.`),
    section(`Changes from ${plain(replaces?.version ?? '')}`, changes ?? []),
    permissionsText(preview.permissions, preview.enforcement),
    section('Install scripts, which run only in the jail', pin?.scripts ?? []),
    !replaces && section('Tools', [...preview.tools.map(toolLine), preview.otherTools]),
    section('Not supported by this host', preview.unserved),
    preview.inheritsData && 'It gets the settings, secrets and data that an earlier plugin with this id left behind.',
    section(
      'Warnings',
      preview.warnings.map(({ message }) => message),
    ),
  );
}

function titleText({ id, name, version, description }: PluginIdentity): string {
  return `**${plain(name)}** ${plain(`${version} (${id})`)}\n${plain(description)}`;
}

function permissionsText(permissions: PermissionLine[], { summary, gaps }: Enforcement): string {
  const asked = permissions.map(({ text, warning }) => (warning ? `⚠ Warning: ${text}` : text));
  return paragraphs(
    section('Permissions', asked.length > 0 ? asked : ['No network and no secrets. Only its own data folder.']),
    section('Enforced', [summary, ...gaps.map((gap) => `Not enforced: ${gap}`)]),
  );
}

function channelLines({ status, drops, unsent, warnings }: ChannelView): Part[] {
  return [
    [status.state, status.account && `as ${status.account}`, status.detail && `(${status.detail})`]
      .filter(Boolean)
      .join(' '),
    unsent > 0 && `${unsent} waiting to be sent`,
    ...warnings,
    ...drops.map(
      ({ count, explanation, lastSender }) =>
        `${count} dropped: ${explanation}${lastSender ? ` Last from ${lastSender}.` : ''}`,
    ),
  ];
}

function toolLine({ name, asksFirst }: { name: string; asksFirst: boolean }): string {
  return `${name}${asksFirst ? ' (asks first)' : ''}`;
}

/** Empty if there are no items. */
function section(title: string, items: Part[]): string {
  const lines = items.flatMap((item) => (item ? `- ${plain(item)}` : []));
  return lines.length > 0 ? `**${title}**\n${lines.join('\n')}` : '';
}
