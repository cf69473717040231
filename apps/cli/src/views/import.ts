import type { ErrorInfo } from '@plugyard/core';
import type { ImportedServer, ImportFile, ImportPlan, Outcome, SwitchedFile } from '@plugyard/host';
import { bold, dim, green, indent, lines, red, yellow } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';
import { errorView } from './error.js';
import { accessView } from './preview.js';

export interface ImportResult extends ImportPlan {
  servers: (ImportedServer & { outcome?: Outcome })[];
  switched?: SwitchedFile[];
}

export function importPlanView({ files, servers }: ImportPlan): string {
  const fileView = ({ path, error }: ImportFile): string => {
    const entries = servers.filter(({ file }) => file === path).map(entryView);
    return lines(bold(oneLine(path)), indent(error ? errorView(error) : lines(entries) || 'It has no servers.'));
  };
  return `${files.map(fileView).join('\n\n')}\n\n`;
}

export function importResultView({ servers, switched }: ImportResult): string {
  const added = servers.filter(({ outcome }) => outcome);
  return lines(
    servers.map(({ id, outcome, error }) => outcomeView(id, outcome, error)),
    added.length === 0 && 'No server was added.',
    switched?.length === 0 && "No client's file was changed.",
    switched?.map(({ path, names, backup, error }) =>
      error
        ? errorView(error)
        : oneLine(`${path} now has Plugyard in place of ${names.join(', ')}. Its backup is ${backup}.`),
    ),
    switched?.some(({ backup }) => backup) && dim('Restart the client. To go back, run: plugyard import --undo'),
    added.length > 0 && !switched && dim('To have the client use them through Plugyard, run this again with --switch.'),
  );
}

export function undoneView(files: SwitchedFile[]): string {
  return lines(
    files.map(({ path, names, backup, error }) =>
      error
        ? lines(errorView(error), oneLine(`The file as it was is ${backup}.`))
        : oneLine(`${path} has ${names.join(', ')} again.`),
    ),
    dim('The plugins stay installed.'),
  );
}

export function outcomeView(
  id = '',
  outcome: Outcome | undefined,
  error: ErrorInfo | undefined,
  verb = 'Added',
): string {
  if (error) return lines(`${red('Failed')} ${id}`, indent(errorView(error)));
  if (!outcome) return '';
  if (!outcome.problem) return `${green(verb)} ${outcome.id}`;
  return lines(`${yellow(verb)} ${outcome.id}, which does not run yet`, indent(errorView(outcome.problem)));
}

function entryView({ name, status, reason = '', id, runs = '', takes = [], preview, error }: ImportedServer): string {
  if (status !== 'ready') return `${(status === 'skipped' ? dim : yellow)(status)} ${oneLine(`${name}: ${reason}`)}`;
  return lines(
    `${error ? red('failed') : green('ready')} ${oneLine(`${name}${id === name ? '' : `, as ${id}`}: ${runs}`)}`,
    takes.length > 0 && indent(yellow(oneLine(`It gets the value of ${takes.join(', ')}.`))),
    preview && indent(accessView(preview)),
    error && indent(oneLine(error.message)),
  );
}
