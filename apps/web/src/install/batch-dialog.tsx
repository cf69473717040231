import { type ErrorInfo, type Progress, toErrorInfo } from '@plugyard/core';
import type { CallOptions } from '@plugyard/host-daemon/api-client';
import type { ResultOf } from '@plugyard/host-daemon/client';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Link } from 'wouter';
import { refresh } from '../api/queries.js';
import { client, newJobKey } from '../api/request.js';
import type { Preview } from '../api/types.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { Badge, ErrorNote } from '../ui/feedback.js';
import { UnconfinedConsent } from '../ui/permissions.js';
import { Status } from '../ui/plugin-parts.js';
import { Section } from '../ui/view.js';
import { Cautions } from './cautions.js';
import { Fetching } from './install-dialog.js';

interface Done {
  outcome?: ResultOf<'plugins.install'>;
  error?: ErrorInfo;
  /** What else the owner should know. */
  more?: ReactNode;
}

export interface BatchItem {
  title: string;
  detail?: string;
  preview?: Preview;
  error?: ErrorInfo;
  /** What the owner agrees to. */
  terms?: ReactNode;
  /** Absent if there is nothing to do. */
  install?: (consent: { ticket?: string; unconfined?: boolean }, job: string) => Promise<Done>;
}

interface Props {
  title: string;
  verb: string;
  fetchItems: (watch: CallOptions<Progress>) => Promise<BatchItem[]>;
  /** A step after the installs: its controls in the consent, and what it then does and says. */
  lastStep?: { controls: ReactNode; run: (form: FormData) => Promise<ReactNode> };
  onClose: () => void;
}

/** Several plugins under one consent. One that fails does not stop the rest. */
export function BatchDialog({ title, verb, fetchItems, lastStep, onClose }: Props): ReactNode {
  const { items, error, progress } = useStaged(fetchItems);
  const { done, run, stop } = useInstalls(items ?? [], lastStep?.run);
  if (!items) {
    return (
      <Dialog title={title} onClose={onClose}>
        {error ? <ErrorNote error={error} /> : <Fetching progress={progress} />}
      </Dialog>
    );
  }
  const hasWork = lastStep !== undefined || items.some(({ install }) => install);
  const isOver = run.isSuccess || run.isError || !hasWork;
  const close = run.isPending ? stop : onClose;
  return (
    <Dialog
      key={String(isOver)}
      title={title}
      isWide
      onClose={close}
      onSubmit={(form) => run.isIdle && run.mutate(form)}
      verb={isOver ? undefined : verb}
      action={run}
      footer={<Button onClick={close}>{isOver ? 'Done' : 'Cancel'}</Button>}
    >
      {items.length === 0 && <p className="muted">It lists nothing.</p>}
      {items.map((item, index) => (
        <Item key={index} item={item} done={done.get(item)} isOver={isOver} />
      ))}
      {run.isIdle && lastStep?.controls}
      {run.isIdle && items.some(({ preview }) => preview?.needsUnconfined) && <UnconfinedConsent />}
      {run.data}
    </Dialog>
  );
}

function Item({ item, done, isOver }: { item: BatchItem; done: Done | undefined; isOver: boolean }): ReactNode {
  const { title, detail, preview, terms, install } = item;
  const error = item.error ?? done?.error;
  const isDue = install && !done && !isOver;
  const { outcome } = done ?? {};
  const badge = error ? <Badge tone="bad">Failed</Badge> : !isDue && <Badge>Left out</Badge>;
  return (
    <Section title={title} help={detail} action={outcome ? <Status {...outcome} /> : badge}>
      {isDue && terms}
      {isDue && preview && <Cautions {...preview} />}
      <ErrorNote error={error ?? outcome?.problem} />
      {outcome?.reviewDue && (
        <p className="help">
          Its read-only tools ask first until you <Link href={`/plugins/${outcome.id}?review`}>review them</Link>.
        </p>
      )}
      {done?.more}
    </Section>
  );
}

/** The previews are fetched once, and those that were not installed are discarded with the dialog. */
function useStaged(fetchItems: Props['fetchItems']): { items?: BatchItem[]; error: Error | null; progress?: Progress } {
  const [progress, onEvent] = useState<Progress>();
  const staging = useMutation({ mutationFn: (signal: AbortSignal) => fetchItems({ signal, onEvent }) });
  const stage = useEffectEvent(staging.mutateAsync);
  useEffect(() => {
    const closed = new AbortController();
    const staged = stage(closed.signal).catch(() => []);
    return () => {
      closed.abort();
      // The host drops an unused preview in the end, so a failure of this needs no word.
      void staged.then((items) =>
        Promise.allSettled(
          items.flatMap(({ preview }) => (preview ? client.call('plugins.discard', { ticket: preview.ticket }) : [])),
        ),
      );
    };
  }, []);
  return { items: staging.data, error: staging.error, progress };
}

function useInstalls(items: BatchItem[], afterwards: ((form: FormData) => Promise<ReactNode>) | undefined) {
  const [done, setDone] = useState(new Map<BatchItem, Done>());
  const control = useRef({ job: '', isStopped: false }).current;
  const run = useMutation({
    async mutationFn(form: FormData) {
      for (const item of items) {
        const { preview, install } = item;
        if (!install || control.isStopped) continue;
        control.job = newJobKey();
        const consent = { ticket: preview?.ticket, unconfined: preview?.needsUnconfined && form.has('unconfined') };
        const result = await install(consent, control.job).catch((error: unknown) => ({ error: toErrorInfo(error) }));
        setDone((old) => new Map(old).set(item, result));
      }
      return control.isStopped ? null : afterwards?.(form);
    },
    onSettled: refresh,
  });
  function stop(): void {
    control.isStopped = true;
    // If this does not arrive, that install goes on, and its outcome is shown all the same.
    client.cancelJob(control.job).catch(() => {});
  }
  return { done, run, stop };
}
