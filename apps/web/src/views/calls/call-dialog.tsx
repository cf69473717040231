import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useOperation } from '../../api/queries.js';
import type { Call } from '../../api/types.js';
import { LinkButton } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { ErrorNote, Loaded } from '../../ui/feedback.js';
import { formatDuration, formatTime } from '../../ui/format.js';
import { Outcome } from '../../ui/outcome.js';
import { Facts, Section, Value } from '../../ui/view.js';

const CUT = 'Only its start is kept. The log cuts a long value, and cuts it shorter once the call is an old one.';

export function CallDialog({ id, onClose }: { id: number; onClose: () => void }): ReactNode {
  const query = useOperation('calls.list', { after: id - 1, before: id + 1 });
  const tool = query.data?.[0]?.tool;
  return (
    <Dialog
      title={tool ?? 'Call'}
      isWide
      onClose={onClose}
      footer={
        tool && <LinkButton href={`/calls?tool=${encodeURIComponent(tool)}`}>Show only this tool's calls</LinkButton>
      }
    >
      <Loaded query={query}>
        {([call]) => (call ? <Details {...call} /> : <p>The log no longer has this call.</p>)}
      </Loaded>
    </Dialog>
  );
}

function Details(call: Call): ReactNode {
  const { instance, caller, status, startedAt, durationMs, input, output, cut = [], error } = call;
  const [run, node] = call.workflowNode?.split('/') ?? [];
  return (
    <>
      <Facts
        facts={{
          Outcome: <Outcome status={status} hasLabel />,
          Plugin: instance && <Link href={`/plugins/${instance}`}>{instance}</Link>,
          Caller: caller,
          Node: run && <Link href={`/workflows/${run}?node=${node}`}>{node}</Link>,
          Started: formatTime(startedAt),
          'Answered by': call.alwaysAllowed ? 'Nobody: the tool is always allowed' : call.answeredBy,
          Waited: call.waitedMs !== undefined && formatDuration(call.waitedMs),
          Took: durationMs !== undefined && formatDuration(durationMs),
        }}
      />
      {status === 'denied' ? <p className="muted">{error?.message}</p> : <ErrorNote error={error} />}
      <Section title="Input" help={cut.includes('input') ? CUT : undefined}>
        {input === null ? (
          <p className="muted">Not recorded: the call failed before it was known which secrets to mask in it.</p>
        ) : (
          <Value value={input} />
        )}
      </Section>
      {output !== undefined && (
        <Section title="Output" help={cut.includes('output') ? CUT : undefined}>
          <Value value={output} />
        </Section>
      )}
    </>
  );
}
