import { shellWord } from '@plugyard/core';
import type { Applied, ExportedInstance, PlannedPlugin } from '@plugyard/host';
import { bold, dim, indent, lines, red, yellow } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';
import { outcomeView } from './import.js';
import { grantsView } from './plugins.js';
import { accessView } from './preview.js';

export type AppliedPlugin = PlannedPlugin & { outcome?: Applied };

export function applyPlanView(plugins: PlannedPlugin[]): string {
  const views = plugins.map(({ id, version, source, instances, preview, error }) => {
    const title = `${bold(oneLine(`${id} ${version}`))} ${dim(oneLine(`from ${source.ref}`))}`;
    if (error) return lines(title, indent(red(oneLine(error.message))));
    const code = preview
      ? lines(
          dim(oneLine(`Runs ${preview.runs}.`)),
          preview.replaces && yellow(oneLine(`It replaces the installed ${preview.replaces.version}.`)),
          accessView({ ...preview, access: undefined }),
        )
      : dim('This very code is installed.');
    const setUp = instances.map((it) => instanceView(it, instances.length > 1));
    return lines(title, indent(lines(code, setUp)));
  });
  return views.length > 0 ? `${views.join('\n\n')}\n\n` : 'The file lists no plugins.';
}

export function appliedView({ plugins }: { plugins: AppliedPlugin[] }): string {
  return lines(
    plugins.map(({ id, outcome, error }) =>
      lines(
        outcomeView(id, outcome && withoutSetupAdvice(outcome), error, 'Applied'),
        outcome?.skipped.map((why) => indent(yellow(oneLine(`Left out of ${why}`)))),
        outcome?.missingSecrets.map(({ instance, name }) =>
          indent(oneLine(`To give it its secret, run: plugyard secrets set ${shellWord(instance)} ${shellWord(name)}`)),
        ),
      ),
    ),
  );
}

/** Each missing secret gets its own command, so the command for the whole setup would be a second one. */
function withoutSetupAdvice(outcome: Applied): Applied {
  const { id, problem, missingSecrets } = outcome;
  if (problem?.code !== 'NEEDS_SETUP' || !missingSecrets.some(({ instance }) => instance === id)) return outcome;
  return { ...outcome, problem: { code: problem.code, message: problem.message } };
}

/** A setting can name an address or a program's arguments, so its value is part of what the owner agrees to. */
function instanceView(
  { id, disabled, settings = {}, grants = [], bindings = {}, limits = {}, tools = {}, pins = {} }: ExportedInstance,
  isNamed: boolean,
): string {
  const allowed = Object.keys({ ...tools, ...pins }).filter((name) => tools[name]?.allow || pins[name]?.readOnly);
  const body = lines(
    disabled && 'Turned off.',
    Object.entries({ ...settings, ...limits }).map(([key, value]) => oneLine(`${key} = ${JSON.stringify(value)}`)),
    grants.length > 0 && grantsView(grants),
    Object.entries(bindings).map(([name, hosts]) => oneLine(`${name} is bound to ${hosts.join(', ')}`)),
    allowed.length > 0 && yellow(oneLine(`Runs without asking: ${allowed.join(', ')}`)),
  );
  return isNamed ? lines(oneLine(id), indent(body)) : body;
}
