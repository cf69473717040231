import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useOperation } from '../../api/queries.js';
import type { Run } from '../../api/types.js';
import { ActionButton } from '../../ui/dialog.js';
import { ErrorNote, Loaded } from '../../ui/feedback.js';
import { formatTime } from '../../ui/format.js';
import { Outcome } from '../../ui/outcome.js';
import { Section, Value, View } from '../../ui/view.js';
import { Graph } from './graph.js';
import { RUN_POLL } from './runs.js';

const BACK = { href: '/workflows', label: 'Workflows' };

export function RunView({ id }: { id: string }): ReactNode {
  const query = useOperation('workflows.get', { id }, RUN_POLL);
  const [picked, setPicked] = useState<string>();
  const run = query.data;
  if (!run) {
    return (
      <View title={id} back={BACK}>
        <Loaded query={query}>{() => null}</Loaded>
      </View>
    );
  }
  const { workflow, status, nodes, inputs } = run;
  const shown = picked ?? (nodes.find((node) => node.status !== 'succeeded') ?? workflow.nodes.at(-1))?.id;
  return (
    <View
      title={workflow.name ?? workflow.file}
      lead={`${id} · started ${formatTime(run.createdAt)}`}
      badge={<Outcome status={status} hasLabel />}
      back={BACK}
      actions={status !== 'succeeded' && status !== 'running' && <Resume {...run} />}
    >
      <Graph run={run} shown={shown} onPick={setPicked} />
      <NodeDetails run={run} id={shown} />
      {Object.keys(inputs).length > 0 && (
        <Section title="The run's inputs">
          <Value value={inputs} />
        </Section>
      )}
    </View>
  );
}

function NodeDetails({ run, id }: { run: Run; id: string | undefined }): ReactNode {
  const node = run.workflow.nodes.find((candidate) => candidate.id === id);
  const state = run.nodes.find((candidate) => candidate.id === id);
  if (!node) return null;
  return (
    <div className="halves">
      <Section title={`Input of ${node.id}`} action={<Link href={`/tools/${node.tool}`}>{node.tool}</Link>}>
        <Value value={node.input} />
      </Section>
      <Section title="Outputs" action={<Outcome status={state?.status ?? 'waiting'} hasLabel />}>
        {state?.status === 'succeeded' && <Value value={state.outputs} />}
        {state?.status === 'failed' && <ErrorNote error={state.error} />}
        {state?.status === 'interrupted' && (
          <p className="muted">It was cut short, so its work may or may not be done.</p>
        )}
        {!state && <p className="muted">It runs once the nodes before it have succeeded.</p>}
      </Section>
    </div>
  );
}

function Resume({ id, nodes }: Run): ReactNode {
  return (
    <ActionButton
      button={{ icon: Play, look: 'primary', children: 'Resume' }}
      title="Resume this run?"
      verb="Resume"
      operation="workflows.resume"
      params={(field) => ({ id, repeatInterrupted: field('repeat') !== '' })}
    >
      <p>Only the nodes that have not succeeded are called. Closing this tab cancels the run.</p>
      {nodes.some(({ status }) => status === 'interrupted') && (
        <label className="choice">
          <input type="checkbox" name="repeat" /> Repeat the nodes that were cut short, though their work may be done.
        </label>
      )}
    </ActionButton>
  );
}
