import { deferred, type ErrorInfo, PlugyardError, type Progress, toErrorInfo, untilAborted } from '@plugyard/core';
import type { CallOptions } from '@plugyard/host-daemon/api-client';
import type { ParamsOf, ResultOf } from '@plugyard/host-daemon/client';
import { installWithConsent } from '@plugyard/host-daemon/consent';
import { navigate } from 'wouter/use-browser-location';
import { refresh } from '../api/queries.js';
import { client, locale, newJobKey, upload } from '../api/request.js';
import type { Preview } from '../api/types.js';
import { createStore } from '../store.js';
import { toast, toastError } from '../ui/toasts.js';
import { pinIfPlain } from './pin.js';

interface Consent {
  unconfined: boolean;
  bind: boolean;
}

export type Installation =
  | { step: 'fetching'; progress?: Progress }
  | { step: 'deciding' | 'installing' | 'cancelling'; preview: Preview; consent: (given: Consent) => void }
  | { step: 'failed'; title: string; error: ErrorInfo }
  /** The daemon was lost after the owner's consent, so only the daemon can tell what came of it. */
  | { step: 'unknown'; preview: Preview };

type FetchPreview = (watch: CallOptions<Progress>) => Promise<Preview | null>;

/** Every way to a plugin leads through this one dialog: fetch, show what it asks for, and only then install. */
export const installation = createStore<Installation | undefined>(undefined);
let stop = new AbortController();
let queue = Promise.resolve();

export function previewSource(source: string, from?: string): void {
  enqueue((watch) => client.call('plugins.preview', { source, from, locale }, watch));
}

/** `describe` may throw, as for a header with no name. */
export function previewServer(describe: () => ParamsOf<'plugins.previewAdd'>): void {
  enqueue((watch) => client.call('plugins.previewAdd', { ...describe(), locale }, watch));
}

export function previewUpdate(id: string): void {
  enqueue((watch) => client.call('plugins.previewUpdate', { id }, watch), 'The check for an update failed');
}

export function previewScanned(id: string): void {
  enqueue((watch) => client.call('plugins.previewScanned', { id }, watch));
}

export function previewFile(file: File): void {
  enqueue(({ signal, onEvent }) =>
    upload(`/api/plugins/upload?locale=${locale}`, file, {
      signal,
      onEvent: (fraction) => onEvent?.({ fraction, message: file.name }),
    }),
  );
}

/** Closes the dialog. An install that has begun is asked to stop, and the dialog stays until its outcome is known. */
export function abandon(): void {
  if (stop.signal.aborted) return;
  installation.set(undefined);
  stop.abort();
}

/** One at a time, so that each of several files gets its own consent. */
function enqueue(fetchPreview: FetchPreview, failureTitle = 'Nothing was installed'): void {
  queue = queue.then(async () => {
    stop = new AbortController();
    const { signal } = stop;
    const problem = await fetchAndInstall(fetchPreview, failureTitle, signal);
    refresh();
    if (problem) await showUntilClosed(problem);
    installation.set(undefined);
  });
}

function showUntilClosed(problem: Installation): Promise<unknown> {
  stop = new AbortController();
  installation.set(problem);
  return new Promise((resolve) => stop.signal.addEventListener('abort', resolve));
}

/** Resolves with what is left to tell the owner. */
async function fetchAndInstall(
  fetchPreview: FetchPreview,
  failureTitle: string,
  signal: AbortSignal,
): Promise<Installation | undefined> {
  const onEvent = (progress?: Progress): void => installation.set({ step: 'fetching', progress });
  onEvent();
  try {
    const preview = await fetchPreview({ signal, onEvent });
    if (preview) return await install(preview, signal);
    toast('It is up to date.');
  } catch (error) {
    if (!signal.aborted) return { step: 'failed', title: failureTitle, error: toErrorInfo(error) };
  }
  return undefined;
}

async function install(preview: Preview, signal: AbortSignal): Promise<Installation | undefined> {
  const { name, version } = preview.plugin;
  const answer = deferred<Consent>();
  const job = newJobKey();
  let hasBegun = false;
  const consent = (given: Consent): void => {
    hasBegun = true;
    installation.set({ step: 'installing', preview, consent });
    answer.resolve(given);
  };
  signal.addEventListener('abort', () => {
    if (!hasBegun) return;
    installation.set({ step: 'cancelling', preview, consent });
    // If this does not arrive, the install goes on, and its outcome is shown all the same.
    client.cancelJob(job).catch(() => {});
  });
  installation.set({ step: 'deciding', preview, consent });
  try {
    const { outcome, isSetupDue, problem } = await installWithConsent(
      {
        install: (source, { unconfined, bind }) =>
          client.call('plugins.install', { source, unconfined, bind }, { job }),
        discard: (ticket) => client.call('plugins.discard', { ticket }),
      },
      preview,
      () => untilAborted(answer.promise, signal),
      {},
    );
    if (signal.aborted) {
      const hint = `To undo it, ${preview.replaces ? 'roll it back' : 'uninstall it'}.`;
      const message = `${name} ${version} is installed: it was too late to cancel.`;
      toastError(
        new PlugyardError('ALREADY_EXISTS', message, { hint, remedy: { action: 'inspect', instance: outcome.id } }),
      );
      return undefined;
    }
    toast([`${name} ${version} is installed.`, ...describeToolChanges(outcome)].join('\n'));
    if (problem) toastError(PlugyardError.from(problem));
    for (const text of outcome.scriptProblems ?? []) toastError(new PlugyardError('START_FAILED', text));
    // The owner has only just typed an added server's values, so its setup would ask for them again.
    if (preview.access && outcome.status !== 'needs-setup') {
      if (!outcome.problem) void pinIfPlain(outcome.id);
      navigate(`/plugins/${outcome.id}`);
    } else if (isSetupDue) navigate(`/plugins/${outcome.id}?setup`);
  } catch (thrown) {
    if (!hasBegun) return undefined;
    const error = toErrorInfo(thrown);
    if (error.code === 'DAEMON_UNAVAILABLE') return { step: 'unknown', preview };
    if (!signal.aborted) return { step: 'failed', title: 'Nothing was installed', error };
    toast(`Cancelled. ${name} ${version} was not installed.`);
  }
  return undefined;
}

function describeToolChanges({ toolChanges }: ResultOf<'plugins.install'>): string[] {
  return (['added', 'removed', 'changed'] as const).flatMap((how) =>
    toolChanges?.[how].length ? `Tools ${how}: ${toolChanges[how].join(', ')}` : [],
  );
}
