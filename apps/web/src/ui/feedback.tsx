import { type ErrorInfo, formatIssue, type Notice, type Remedy, toErrorInfo } from '@plugyard/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import { Component, type ReactNode, type Ref, useEffect, useRef } from 'react';
import { Button } from './controls.js';
import { RemedyButton } from './remedy.js';

export type Tone = 'good' | 'warn' | 'bad' | 'accent' | 'plain';

const ICONS: Record<Tone, LucideIcon> = {
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
  accent: Info,
  plain: Info,
};

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

interface NoteProps {
  tone: Tone;
  action?: ReactNode;
  remedy?: Remedy;
  ref?: Ref<HTMLDivElement>;
  children: ReactNode;
}

export function Note({ tone, action, remedy, ref, children }: NoteProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div ref={ref} className="note" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon />
      <div className="grow">
        {children}
        {remedy && (
          <div className="remedy">
            <RemedyButton remedy={remedy} />
          </div>
        )}
      </div>
      {action}
    </div>
  );
}

export function Warnings({ of }: { of: (string | Notice)[] }): ReactNode {
  const notices = of.map((one): Notice => (typeof one === 'string' ? { message: one } : one));
  return notices.map(({ message, remedy }) => (
    <Note key={message} tone="warn" remedy={remedy}>
      {message}
    </Note>
  ));
}

interface ErrorNoteProps {
  error?: Error | ErrorInfo | null;
  action?: ReactNode;
  /** It scrolls into view when it appears, unless this is false. */
  scrolls?: boolean;
}

export function ErrorNote({ error, action, scrolls = true }: ErrorNoteProps): ReactNode {
  const note = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (scrolls) note.current?.scrollIntoView({ block: 'nearest' });
  }, [error?.message, scrolls]);
  if (!error) return null;
  const { message, hint, remedy, issues = [] } = error instanceof Error ? toErrorInfo(error) : error;
  const unsaid = issues.map(formatIssue).filter((issue) => !message.includes(issue));
  return (
    <Note ref={note} tone="bad" action={action} remedy={remedy}>
      <p className="lines">{[message, ...unsaid].join('\n')}</p>
      {hint && <p className="muted lines">{hint}</p>}
    </Note>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      <p className="muted">{children}</p>
      {action}
    </div>
  );
}

/** What was read stays on the screen when a later read fails. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Skeleton />;
  return <ErrorNote error={query.error} action={<Button onClick={() => void query.refetch()}>Try again</Button>} />;
}

function Skeleton(): ReactNode {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      <div />
      <div />
      <div />
    </div>
  );
}

/** Keeps a rendering error, as from a very deeply nested README, from blanking the whole page. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Note tone="bad" action={<Button onClick={() => location.reload()}>Reload</Button>}>
        This could not be shown: {error.message}
      </Note>
    );
  }
}
