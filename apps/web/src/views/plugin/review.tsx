import type { ResultOf } from '@plugyard/host-daemon/client';
import type { ReactNode } from 'react';
import { useAction, useOperation } from '../../api/queries.js';
import { Button } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { Badge, ErrorNote, Loaded } from '../../ui/feedback.js';
import { counted } from '../../ui/format.js';
import { ToolMode } from '../../ui/plugin-parts.js';
import { Row, Section, Value } from '../../ui/view.js';

type Reviewed = ResultOf<'reviews.get'>['tools'][number];

const STATES = { accepted: '', new: 'New', changed: 'Changed', 'now-read-only': 'Now marked read-only' };

export function ReviewDialog({ id, name, onClose }: { id: string; name: string; onClose: () => void }): ReactNode {
  // It is not read again by itself, so the stamp that is sent names what the owner has read.
  const review = useOperation('reviews.get', { id }, { staleTime: 'static' });
  const accept = useAction('reviews.accept', { said: () => 'Accepted.', onDone: onClose, showsError: true });
  const { stamp, isFirst } = review.data ?? {};
  const due = review.data?.tools.filter(({ state }) => state !== 'accepted') ?? [];
  const reread = <Button onClick={() => void review.refetch().then(accept.reset)}>Read them again</Button>;
  return (
    <Dialog
      title={`Review the tools of ${name}`}
      isWide
      onClose={onClose}
      onSubmit={() => accept.mutate({ id, stamp })}
      verb={due.length > 0 ? `Accept ${counted(due.length, 'tool')}` : undefined}
      action={{ isPending: accept.isPending }}
      footer={due.length > 0 && <Button onClick={onClose}>Not now</Button>}
    >
      <Loaded query={review}>
        {() => (
          <p>
            {due.length === 0
              ? 'It has no tools to review.'
              : 'Once you accept them, they run as shown, and one that changes asks first again. “Read-only” is the server’s own word, and lets agents run a tool without asking you.'}
          </p>
        )}
      </Loaded>
      <ul className="list">
        {due.map((tool) => (
          <Row
            key={tool.name}
            title={<code>{tool.name}</code>}
            detail={<span className="clamp">{tool.description}</span>}
          >
            {!isFirst && <Badge tone="warn">{STATES[tool.state]}</Badge>}
            <ToolMode {...tool} />
          </Row>
        ))}
      </ul>
      {due.map((tool) => tool.state === 'changed' && <Differences key={tool.name} {...tool} />)}
      <ErrorNote error={accept.error} action={reread} />
    </Dialog>
  );
}

function Differences({ name, differences }: Reviewed): ReactNode {
  if (!differences) return <p className="muted">{name} differs from the definition in the file that you applied.</p>;
  return differences.map(({ member, before = '', after = '' }) => (
    <Section key={member} title={`The ${member} of ${name}`}>
      <div className="before-after">
        <p className="help">Accepted</p>
        <p className="help">Now</p>
        <Value value={before} />
        <Value value={after} />
      </div>
    </Section>
  ));
}
