import {
  CircleCheck,
  CircleDashed,
  CircleQuestionMark,
  CirclePause,
  CircleSlash,
  CircleX,
  Hand,
  Hourglass,
  LoaderCircle,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { isConnected } from '../api/events.js';
import { useStore } from '../store.js';

const OUTCOMES = {
  pending: { label: 'Not run', tone: 'plain', Icon: CircleDashed },
  waiting: { label: 'Waiting for approval', tone: 'warn', Icon: Hourglass },
  running: { label: 'Running', tone: 'accent', Icon: LoaderCircle },
  succeeded: { label: 'Succeeded', tone: 'good', Icon: CircleCheck },
  failed: { label: 'Failed', tone: 'bad', Icon: CircleX },
  denied: { label: 'Denied', tone: 'plain', Icon: Hand },
  cancelled: { label: 'Cancelled', tone: 'plain', Icon: CircleSlash },
  unknown: { label: 'Unknown: the daemon does not answer', tone: 'warn', Icon: CircleQuestionMark },
  interrupted: { label: 'Interrupted', tone: 'warn', Icon: CirclePause },
};

export type OutcomeStatus = keyof typeof OUTCOMES;

/** How a call, a run or a node went. Each has a shape of its own, so that colour is never the only sign. */
export function Outcome({ status, hasLabel }: { status: OutcomeStatus; hasLabel?: boolean }): ReactNode {
  const mayBeStale = !useStore(isConnected) && (status === 'running' || status === 'waiting');
  const shown = mayBeStale ? 'unknown' : status;
  const { label, tone, Icon } = OUTCOMES[shown];
  return (
    <span className="outcome" data-tone={tone}>
      <Icon className={shown === 'running' ? 'spin' : undefined} />
      <span className={hasLabel ? undefined : 'unseen'}>{label}</span>
    </span>
  );
}
