import { deferred, type ErrorInfo, PlugyardError, type Progress, toErrorInfo, untilAborted } from '@plugyard/core';
import type { CallOptions } from '@plugyard/host-daemon/api-client';
import { installWithConsent } from '@plugyard/host-daemon/consent';
import { navigate } from 'wouter/use-browser-location';
import { refresh } from '../api/queries.js';
import { client, locale, upload } from '../api/request.js';
import type { Preview } from '../api/types.js';
import { createStore } from '../store.js';
import { toast, toastError } from '../ui/toasts.js';

export type Installation =
  | { step: 'fetching'; progress?: Progress }
  | { step: 'deciding' | 'installing'; preview: Preview; consent: (unconfined: boolean) => void }
  | { step: 'failed'; error: ErrorInfo };

/** Every way to a plugin leads through this one dialog: fetch, show what it asks for, and only then install. */
export const installation = createStore<Installation | undefined>(undefined);
let stop = new AbortController();

export function previewSource(source: string, from?: string): void {
  void begin((watch) => client.call('plugins.preview', { source, from, locale }, watch));
}

export function previewUpdate(id: string): void {
  void begin((watch) => client.call('plugins.previewUpdate', { id }, watch));
}

export function previewScanned(id: string): void {
  void begin((watch) => client.call('plugins.previewScanned', { id }, watch));
}

export function previewFile(file: File): void {
  void begin(({ signal, onEvent }) =>
    upload(`/api/plugins/upload?locale=${locale}`, file, { signal, onEvent: (fraction) => onEvent?.({ fraction }) }),
  );
}

export function abandon(): void {
  stop.abort();
  installation.set(undefined);
}

async function begin(fetchPreview: (watch: CallOptions<Progress>) => Promise<Preview | null>): Promise<void> {
  abandon();
  stop = new AbortController();
  const { signal } = stop;
  const onEvent = (progress?: Progress): void => installation.set({ step: 'fetching', progress });
  onEvent();
  try {
    const preview = await fetchPreview({ signal, onEvent });
    if (preview) return await install(preview, signal).finally(refresh);
    installation.set(undefined);
    toast('It is up to date.');
  } catch (error) {
    if (!signal.aborted) installation.set({ step: 'failed', error: toErrorInfo(error) });
  }
}

async function install(preview: Preview, signal: AbortSignal): Promise<void> {
  const answer = deferred<{ unconfined: boolean }>();
  const consent = (unconfined: boolean): void => {
    installation.set({ step: 'installing', preview, consent });
    answer.resolve({ unconfined });
  };
  installation.set({ step: 'deciding', preview, consent });
  const { outcome, isSetupDue, problem } = await installWithConsent(
    {
      install: (source, { unconfined }) => client.call('plugins.install', { source, unconfined }, { signal }),
      discard: (ticket) => client.call('plugins.discard', { ticket }),
    },
    preview,
    () => untilAborted(answer.promise, signal),
    { signal },
  );
  installation.set(undefined);
  toast(`${preview.plugin.name} ${preview.plugin.version} is installed.`);
  if (problem) toastError(PlugyardError.from(problem));
  if (isSetupDue) navigate(`/plugins/${outcome.id}?setup`);
}
