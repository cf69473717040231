import { useMutation } from '@tanstack/react-query';
import { Play, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'wouter';
import { refresh, useOperation } from '../../api/queries.js';
import type { Run } from '../../api/types.js';
import { Button, OperationButton } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { ErrorNote, Warnings } from '../../ui/feedback.js';
import { formatTime } from '../../ui/format.js';
import { Outcome } from '../../ui/outcome.js';
import { toastError } from '../../ui/toasts.js';
import { PendingView, Section, Value, View } from '../../ui/view.js';
import { Graph } from './graph.js';
import { RUN_POLL } from './runs.js';
import { startRun } from './start.js';

const BACK = { href: '/workflows', label: 'Workflows' };

export function RunView({ id }: { id: string }): ReactNode {
  const query = useOperation('workflows.get', { id }, RUN_POLL);
  const [params, setParams] = useSearchParams();
  if (!query.data) return <PendingView title={id} back={BACK} query={query} />;
  const run = query.data;
  const { workflow, nodes, inputs, status } = run;
  const shown = params.get('node') ?? (nodes.find((node) => node.status !== 'succeeded') ?? workflow.nodes.at(-1))?.id;
  return (
    <View
      title={workflow.name ?? workflow.file}
      lead={`${id} · started ${formatTime(run.createdAt)}`}
      badge={<Outcome status={status} hasLabel />}
      back={BACK}
      actions={status === 'running' ? <Cancel id={id} /> : status !== 'succeeded' && <Resume {...run} />}
    >
      <Graph run={run} shown={shown} onPick={(node) => setParams({ node }, { replace: true })} />
      {shown && <NodeDetails key={shown} run={run} id={shown} />}
      {Object.keys(inputs).length > 0 && (
        <Section title="The run's inputs">
          <Value value={inputs} />
        </Section>
      )}
    </View>
  );
}

function NodeDetails({ run, id }: { run: Run; id: string }): ReactNode {
  const { input, call } = useOperation('workflows.node', { id: run.id, node: id }).data ?? {};
  const node = run.workflow.nodes.find((candidate) => candidate.id === id);
  const state = run.nodes.find((candidate) => candidate.id === id);
  if (!node) return null;
  return (
    <div className="halves">
      <Section
        title={`Input of ${node.id}`}
        help={input ? 'As it was sent.' : 'As the workflow has it.'}
        action={<Link href={`/tools/${node.tool}`}>{node.tool}</Link>}
      >
        <Value value={input ?? node.input} />
        {call && <Link href={`/calls?call=${call}`}>See its call</Link>}
      </Section>
      <Section title="Outputs" action={<Outcome status={state?.status ?? 'pending'} hasLabel />}>
        {state?.status === 'succeeded' && <Value value={state.outputs} />}
        {state?.status === 'succeeded' && state.masked && <Warnings of={[state.masked]} />}
        {state?.status === 'failed' && <ErrorNote error={state.error} />}
        {state?.status === 'interrupted' && (
          <p className="muted">It was interrupted, so its work may or may not be done.</p>
        )}
        {!state && <p className="muted">It runs once the nodes before it have succeeded.</p>}
      </Section>
    </div>
  );
}

function Cancel({ id }: { id: string }): ReactNode {
  return (
    <OperationButton icon={Square} operation="workflows.cancel" params={{ id }}>
      Cancel the run
    </OperationButton>
  );
}

function Resume({ id, nodes }: Run): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const resume = useMutation({
    mutationFn: (repeatInterrupted: boolean) => startRun('workflows.resume', { id, repeatInterrupted }),
    onError: toastError,
    onSettled: refresh,
  });
  const wasCutShort = nodes.some(({ status }) => status === 'interrupted');
  function repeat(): void {
    setAsking(false);
    resume.mutate(true);
  }
  return (
    <>
      <Button
        look="primary"
        icon={Play}
        busy={resume.isPending}
        onClick={() => (wasCutShort ? setAsking(true) : resume.mutate(false))}
      >
        Resume
      </Button>
      {isAsking && (
        <Dialog
          title="Repeat the interrupted nodes?"
          onClose={() => setAsking(false)}
          onSubmit={repeat}
          verb="Repeat and resume"
        >
          <p>A node was stopped while it ran. Its work may be done already, and would then be done twice.</p>
        </Dialog>
      )}
    </>
  );
}
