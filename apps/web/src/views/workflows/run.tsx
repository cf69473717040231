import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useAction, useOperation } from '../../api/queries.js';
import type { Run } from '../../api/types.js';
import { Button } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { ErrorNote, Loaded, Note } from '../../ui/feedback.js';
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
  // Only the list knows when the process that ran it has gone.
  const listed = useOperation('workflows.runs', { limit: 100 }, { ...RUN_POLL, enabled: run?.status === 'running' });
  if (!run) {
    return (
      <View title={id} back={BACK}>
        <Loaded query={query}>{() => null}</Loaded>
      </View>
    );
  }
  const { workflow, nodes, inputs } = run;
  const isOrphan = listed.data?.some((summary) => summary.id === id && summary.status === 'interrupted');
  const status = run.status === 'running' && isOrphan ? 'interrupted' : run.status;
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
      <Section title="Outputs" action={<Outcome status={state?.status ?? 'pending'} hasLabel />}>
        {state?.status === 'succeeded' && <Value value={state.outputs} />}
        {state?.status === 'succeeded' && state.masked && <Note tone="warn">{state.masked.message}</Note>}
        {state?.status === 'failed' && <ErrorNote error={state.error} />}
        {state?.status === 'interrupted' && (
          <p className="muted">It was interrupted, so its work may or may not be done.</p>
        )}
        {!state && <p className="muted">It runs once the nodes before it have succeeded.</p>}
      </Section>
    </div>
  );
}

function Resume({ id, nodes }: Run): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const resume = useAction('workflows.resume');
  const wasCutShort = nodes.some(({ status }) => status === 'interrupted' || status === 'running');
  function repeat(): void {
    setAsking(false);
    resume.mutate({ id, repeatInterrupted: true });
  }
  return (
    <>
      <Button
        look="primary"
        icon={Play}
        busy={resume.isPending}
        onClick={() => (wasCutShort ? setAsking(true) : resume.mutate({ id }))}
      >
        Resume
      </Button>
      {isAsking && (
        <Dialog
          title="Repeat the interrupted nodes?"
          onClose={() => setAsking(false)}
          onSubmit={repeat}
          footer={
            <Button type="submit" look="primary">
              Repeat and resume
            </Button>
          }
        >
          <p>A node was stopped while it ran. Its work may be done already, and would then be done twice.</p>
        </Dialog>
      )}
    </>
  );
}
