import { describeGrant } from '@plugyard/core';
import type {
  BrokenFolder,
  Enforcement,
  FieldView,
  HeldGrant,
  LimitView,
  PermissionLine,
  PluginIdentity,
  PluginInfo,
  PluginSummary,
} from '@plugyard/host';
import { withCommand } from '@plugyard/host-daemon/remedies';
import { bold, dim, green, indent, lines, localTime, red, section, table, wrap, yellow } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';
import { keysView } from './keys.js';
import { toolMode } from './tools.js';

export const KIND_NAMES: Record<PluginIdentity['kind'], string> = {
  module: 'in-process',
  script: 'script',
  'mcp-stdio': 'MCP server',
  'mcp-http': 'remote MCP',
};

/** Many permissions of one kind read as one list, so that they do not push the others off the screen. */
const LISTS = [
  ['network:', 'Reach these hosts:'],
  ['secret:', "Read these secrets, as set for it or in the home's .env:"],
  ['credential:', 'Get these credentials, which you set for it:'],
] as const;
const MOST_SINGLE_LINES = 3;
/** In the cause of a failed start. A row of the list is long enough without these. */
const STACK_FRAME = /\n +at .*/g;

export function pluginsView(plugins: (PluginSummary | BrokenFolder)[]): string {
  if (plugins.length === 0)
    return 'No plugins are installed. To see some that need no network, run: plugyard plugins search';
  return table(
    plugins.map((plugin) =>
      plugin.status === 'broken'
        ? [plugin.id, '', '', red('broken'), plugin.detail]
        : [plugin.id, plugin.version, KIND_NAMES[plugin.kind], statusView(plugin), detailOf(plugin)],
    ),
    ['ID', 'VERSION', 'KIND', 'STATUS', ''],
  );
}

export function infoView(info: PluginInfo): string {
  const { declared, granted, offered, enforced } = info.permissions;
  const facts: [string, string | undefined][] = [
    ['Status', `${statusView(info)} ${info.detail ?? ''}`],
    ['Next', info.problem && withCommand(info.problem.hint, info.problem.remedy)],
    ['Review', info.reviewDue && reviewAdvice(info.id)],
    ['Sign-in', info.signIn?.signedIn ? 'signed in with OAuth' : undefined],
    ['Runs', info.runs],
    ['Remote', info.remote?.detail],
    ['From', `${info.origin.ref} ${dim(`(${info.origin.kind}${info.origin.verified ? ', checksum verified' : ''})`)}`],
    ['Previous', info.previousVersion],
    ['Author', info.author],
    ['Homepage', info.homepage],
    ['Data', info.folders.data],
  ];
  return lines(
    titleView(info),
    `\n${table(facts.flatMap(([name, value]) => (value ? [[dim(name), value]] : [])))}`,
    section('Declared', permissionsView(declared)),
    section('Granted', grantsView(granted)),
    section(
      'Needs a grant',
      offered.map((grant) => oneLine(withCommand(`${grant.target}.`, { action: 'grant', instance: info.id, grant }))),
    ),
    section('Enforced', enforcementView(enforced)),
    section('Keys', keysView(info.id, info.keys)),
    section('Limits', limitsView(info.limits)),
    section(
      'Refused lately',
      info.refusals
        .slice(0, 5)
        .map(
          ({ at, message, hint, remedy }) =>
            `${dim(localTime(at))} ${oneLine(message)}\n  ${oneLine(withCommand(hint, remedy))}`,
        ),
    ),
    section(
      'Listening',
      info.ports.map(({ port, published, problem }) =>
        published ? `127.0.0.1:${port}` : `${port}, not published: ${problem}`,
      ),
    ),
    section('Settings', settingsView(info.settings)),
    section(
      'Providers',
      table(
        info.providers.map(({ id, source, baseUrl }) => [
          id,
          source === 'none' ? yellow('not set up') : `set, at ${baseUrl}`,
        ]),
      ),
    ),
    section(
      'Missing',
      info.missing.map(({ message }) => oneLine(message)),
    ),
    section(
      'Tools',
      table(info.tools.map((tool) => [tool.name, toolMode(tool)])),
      info.toolProblems.map(({ message }) => yellow(oneLine(message))),
    ),
    section('Commands', table(info.commands.map(({ name, description }) => [`/${name}`, description]))),
    section('Not supported by this host', info.unserved.map(oneLine)),
  );
}

export function titleView({ id, name, version, description }: PluginIdentity): string {
  return lines(`${bold(oneLine(name))} ${oneLine(version)} ${dim(`(${id})`)}`, wrap(oneLine(description)));
}

export function permissionsView(permissions: PermissionLine[]): string {
  if (permissions.length === 0) return 'No network and no secrets. Only its own data folder.';
  const rows = permissions.map(({ key, text, warning }) => {
    const [prefix, heading] = LISTS.find(([start]) => key.startsWith(start)) ?? [];
    const alike = prefix ? permissions.filter((other) => other.key.startsWith(prefix)) : [];
    if (alike.length <= MOST_SINGLE_LINES)
      return warning ? yellow(`Warning: ${oneLine(text)}`) : wrap(oneLine(text), 2);
    const names = alike.map((other) => other.key.slice(prefix?.length));
    return key === alike[0]?.key && lines(heading, indent(wrap(oneLine(names.join(', ')), 4)));
  });
  return lines(rows);
}

export function grantsView(grants: HeldGrant[]): string {
  const described = grants.map((grant) => oneLine(describeGrant(grant) + (grant.limit ? `. ${grant.limit}` : '')));
  return lines(described) || 'Nothing beyond what it declares.';
}

export function enforcementView({ by, summary, gaps, jailProblem }: Enforcement): string {
  return lines(
    by === 'none' ? red(wrap(summary, 2)) : wrap(summary, 2),
    gaps.map((gap) => wrap(`${yellow('Not enforced:')} ${gap}`, 2)),
    jailProblem && wrap(`${jailProblem.cause} ${jailProblem.cure}`, 2),
  );
}

export function settingsView(fields: FieldView[]): string {
  const row = ({ key, label, display, source }: FieldView): string[] => [
    key,
    source === 'default' ? `${display} ${dim('(default)')}` : display,
    label === key ? '' : dim(label),
  ];
  return table(fields.filter(({ applies }) => applies).map(row));
}

export function limitsView(limits: LimitView[]): string {
  const sources = { instance: '', home: " (the home's)", default: ' (default)' };
  return table(
    limits.map(({ key, value = 'not set', source, description }) => [
      key,
      `${value}${dim(sources[source])}`,
      dim(description),
    ]),
  );
}

function statusView({ status }: PluginSummary): string {
  const words = status.replace('-', ' ');
  if (status === 'ready' || status === 'running') return green(words);
  return status === 'disabled' || status === 'failed' ? red(words) : yellow(words);
}

function reviewAdvice(id: string): string {
  return `${yellow('Its tools await a review.')} Run: plugyard plugins review ${id}`;
}

function detailOf({ id, status, detail, description, reviewDue }: PluginSummary): string {
  if (reviewDue && !detail) return reviewAdvice(id);
  if (status === 'needs-sign-in') return `Run: plugyard plugins login ${id}`;
  return status === 'awaiting-consent'
    ? `Run: plugyard plugins enable ${id}`
    : (detail?.replace(STACK_FRAME, '') ?? description);
}
