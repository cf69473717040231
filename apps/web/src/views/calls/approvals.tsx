import type { ApprovalDecision } from '@plugyard/core';
import type { PendingApproval } from '@plugyard/host-daemon/client';
import type { ReactNode } from 'react';
import { useAction, useOperation } from '../../api/queries.js';
import { Button } from '../../ui/controls.js';
import { formatTime } from '../../ui/format.js';
import { CLICK_GUARD_MS, useSettled } from '../../ui/use-settled.js';
import { Section, Value } from '../../ui/view.js';
import { AnswerAll } from './answer-all.js';

const MAX_SHOWN = 5;

export function Approvals(): ReactNode {
  const pending = useOperation('approvals.list', {}).data ?? [];
  if (pending.length === 0) return null;
  return (
    <Section
      title="Waiting for your approval"
      help="A call is denied after two minutes without an answer."
      action={<AnswerAll pending={pending} />}
    >
      {pending.slice(0, MAX_SHOWN).map((approval, place) => (
        <Approval key={approval.id} place={place} {...approval} />
      ))}
      {pending.length > MAX_SHOWN && <p className="help">{pending.length - MAX_SHOWN} more are waiting.</p>}
    </Section>
  );
}

function Approval({
  id,
  tool,
  description,
  input,
  caller,
  askedAt,
  place,
}: PendingApproval & { place: number }): ReactNode {
  const answer = useAction('approvals.answer');
  const isSettled = useSettled(place, CLICK_GUARD_MS, -1) === place;
  const button = (decision: ApprovalDecision, label: string, look?: 'primary'): ReactNode => (
    <Button
      look={look}
      disabled={!isSettled || (!answer.isIdle && !answer.isError)}
      onClick={() => answer.mutate({ id, decision })}
    >
      {label}
    </Button>
  );
  return (
    <article className="card approval stack" aria-label={tool}>
      <div>
        <p>
          <strong>{caller ?? 'An agent'}</strong> wants to run <code>{tool}</code>
        </p>
        <p className="muted clamp">{description}</p>
      </div>
      <Value value={input} />
      <div className="cluster">
        {button('once', 'Allow once', 'primary')}
        {button('always', 'Always allow')}
        {button('deny', 'Deny')}
        <span className="help">Asked at {formatTime(askedAt)}</span>
      </div>
    </article>
  );
}
