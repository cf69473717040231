import { readFile } from 'node:fs/promises';
import { messageOf, PlugyardError } from '@plugyard/core';
import type { NodeState, RunEvent, RunSummary, WorkflowRun, WorkflowSource } from '@plugyard/host';
import { withCommand } from '@plugyard/host-daemon/remedies';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { dim, green, indent, lines, localTime, plural, red, table, yellow } from '../terminal/layout.js';
import { safeJson } from '../terminal/printable.js';
import { errorView } from '../views/error.js';
import { parseArgument, splitWord } from './call-input.js';
import { parseCount, withExamples } from './help.js';

export function addWorkflowCommands(program: Command, session: Session): void {
  const workflow = program.command('workflow').description('run tools as the nodes of a YAML or JSON file');

  workflow
    .command('check')
    .description('find every problem that can be found without running it')
    .argument('<file>')
    .action(async (file: string) => {
      const checked = await (await session.host()).workflows.check(await readSource(file));
      session.report(checked, ({ nodes }) => green(`${file} is sound, with ${plural(nodes.length, 'node')}.`));
    });

  withExamples(workflow.command('run'), 'plugyard workflow run subtitles.yaml source=/talks/intro.srt')
    .description('check a workflow and run it; typing this approves its nodes')
    .argument('<file>')
    .argument('[key=value...]', 'its inputs; key:=JSON for any value')
    .action(async (file: string, words: string[]) => {
      const inputs = Object.fromEntries(
        words.map(splitWord).map(({ key, isRaw, text }) => [key, isRaw ? parseArgument(text, key) : text]),
      );
      const host = await session.host();
      finish(session, await host.workflows.run(await readSource(file), { inputs, ...follow(session) }));
    });

  workflow
    .command('runs')
    .description('list the newest runs, show one, or show what one of its nodes was sent')
    .argument('[id]')
    .argument('[node]')
    .option('-n, --limit <count>', 'how many', parseCount, 20)
    .action(async (id: string | undefined, node: string | undefined, query: { limit: number }) => {
      const { workflows } = await session.host();
      if (id === undefined) session.report(await workflows.runs(query), runsView);
      else if (node !== undefined)
        session.report(await workflows.node(id, node), ({ input }) =>
          input ? safeJson(input) : 'Nothing was sent to it.',
        );
      else
        session.report(await workflows.get(id), (run) =>
          lines(run.nodes.flatMap((state) => [nodeView(state), outputsView(state)])),
        );
    });

  workflow
    .command('cancel')
    .description('stop a run that the daemon is running; it can be resumed')
    .argument('<id>')
    .action(async (id: string) => {
      session.report(await (await session.host()).workflows.cancel(id), ({ status }) =>
        status === 'cancelled' ? `Run ${id} is cancelled.` : `Run ${id} had already ended: ${status}.`,
      );
    });

  workflow
    .command('resume')
    .description('resume a failed or interrupted run, without repeating a finished node')
    .argument('<id>')
    .option('--repeat-interrupted', 'repeat an interrupted node that has effects, though it may have done its work')
    .action(async (id: string, { repeatInterrupted }: { repeatInterrupted?: boolean }) => {
      const { workflows } = await session.host();
      try {
        finish(session, await workflows.resume(id, { repeatInterrupted, ...follow(session) }));
      } catch (error) {
        if (!(error instanceof PlugyardError) || error.code !== 'CONSENT_REQUIRED') throw error;
        throw PlugyardError.from({
          ...error.toJSON(),
          hint: 'Check whether it did. If a second call does no harm, add --repeat-interrupted.',
        });
      }
    });
}

async function readSource(file: string): Promise<WorkflowSource> {
  try {
    return { file, text: await readFile(file, 'utf8') };
  } catch (error) {
    throw new PlugyardError('NOT_FOUND', `${file} cannot be read: ${messageOf(error)}`, {
      hint: 'Name a YAML or JSON file.',
    });
  }
}

/** Prints each node as it ends, and keeps the ones that are running on the progress line. */
function follow(session: Session): { signal: AbortSignal; onEvent: (event: RunEvent) => void } {
  const running = new Set<string>();
  const labels = new Map<string, string>();
  const onEvent = (event: RunEvent): void => {
    if (event.type === 'start') for (const { id, label } of event.run.workflow.nodes) labels.set(id, label);
    else if (event.type === 'progress')
      session.watch.onProgress({ ...event.progress, message: `${event.nodeId}: ${event.progress.message ?? ''}` });
    else {
      const { node } = event;
      if (node.status === 'running') running.add(node.id);
      else {
        running.delete(node.id);
        session.say({ node, label: labels.get(node.id) }, (ended) => nodeView(ended.node, ended.label));
      }
      if (running.size > 0) session.watch.onProgress({ message: `Running ${[...running].join(', ')}` });
    }
  };
  return { signal: session.signal, onEvent };
}

function finish(session: Session, run: WorkflowRun): void {
  session.report(run, ({ id, status, workflow, nodes }) => {
    if (status !== 'succeeded')
      return `${red(`Run ${id} ${status === 'failed' ? 'failed' : 'was cancelled'}.`)} To resume, run: plugyard workflow resume ${id}`;
    const needed = new Set(workflow.nodes.flatMap(({ needs }) => needs));
    return lines(green(`Run ${id} succeeded.`), nodes.filter((node) => !needed.has(node.id)).map(outputsView));
  });
  if (run.status !== 'succeeded') process.exitCode = 1;
}

function nodeView(node: NodeState, label = ''): string {
  switch (node.status) {
    case 'succeeded':
      return `${green('✓')} ${node.id} ${dim(`${label} ${Math.round(node.durationMs)} ms`.trim())}`;
    case 'failed':
      return `${red('✗')} ${node.id} ${dim(label)}\n${indent(errorView(node.error))}`;
    default:
      return `${yellow('…')} ${node.id} ${dim(node.status)}`;
  }
}

function outputsView(node: NodeState): string {
  if (node.status !== 'succeeded') return '';
  return indent(
    lines(
      `${node.id}: ${safeJson(node.outputs)}`,
      node.masked && yellow(withCommand(node.masked.message, node.masked.remedy)),
    ),
  );
}

function runsView(runs: RunSummary[]): string {
  if (runs.length === 0) return 'No workflow has been run.';
  const colours = { succeeded: green, running: yellow, failed: red, cancelled: red, interrupted: red };
  const rows = runs.map(({ id, createdAt, status, finished, nodes, name }) => [
    id,
    localTime(createdAt),
    colours[status](status),
    `${finished}/${nodes}`,
    name,
  ]);
  return table(rows, ['ID', 'STARTED', 'STATUS', 'NODES', 'WORKFLOW']);
}
