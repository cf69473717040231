import {
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleSlash,
  CircleX,
  Hand,
  Hourglass,
  LoaderCircle,
} from 'lucide-react';
import type { ReactNode } from 'react';

const OUTCOMES = {
  pending: { label: 'Not run', tone: 'plain', Icon: CircleDashed },
  waiting: { label: 'Waiting for approval', tone: 'warn', Icon: Hourglass },
  running: { label: 'Running', tone: 'accent', Icon: LoaderCircle },
  succeeded: { label: 'Succeeded', tone: 'good', Icon: CircleCheck },
  failed: { label: 'Failed', tone: 'bad', Icon: CircleX },
  denied: { label: 'Denied', tone: 'plain', Icon: Hand },
  cancelled: { label: 'Cancelled', tone: 'plain', Icon: CircleSlash },
  interrupted: { label: 'Interrupted', tone: 'warn', Icon: CirclePause },
};

export type OutcomeStatus = keyof typeof OUTCOMES;

/** How a call, a run or a node went. Each has a shape of its own, so that colour is never the only sign. */
export function Outcome({ status, hasLabel }: { status: OutcomeStatus; hasLabel?: boolean }): ReactNode {
  const { label, tone, Icon } = OUTCOMES[status];
  return (
    <span className="outcome" data-tone={tone}>
      <Icon className={status === 'running' ? 'spin' : undefined} />
      <span className={hasLabel ? undefined : 'unseen'}>{label}</span>
    </span>
  );
}
