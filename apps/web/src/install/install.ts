import { type ErrorInfo, PlugyardError, type Progress, toErrorInfo } from '@plugyard/core';
import type { CallOptions } from '@plugyard/host-daemon/api-client';
import { navigate } from 'wouter/use-browser-location';
import { refresh } from '../api/queries.js';
import { client, locale, upload } from '../api/request.js';
import type { Preview } from '../api/types.js';
import { createStore } from '../store.js';
import { toast, toastError } from '../ui/toasts.js';

export type Installation =
  | { step: 'fetching'; progress?: Progress }
  | { step: 'deciding' | 'installing'; preview: Preview }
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

export async function consent(preview: Preview, unconfined: boolean): Promise<void> {
  const { ticket, plugin, replaces } = preview;
  const { signal } = stop;
  installation.set({ step: 'installing', preview });
  try {
    const { id, problem } = await client.call('plugins.install', { source: { ticket }, unconfined }, { signal });
    installation.set(undefined);
    toast(`${plugin.name} ${plugin.version} is installed.`);
    if (problem && problem.code !== 'NEEDS_SETUP') toastError(PlugyardError.from(problem));
    if (!replaces || problem?.code === 'NEEDS_SETUP') navigate(`/plugins/${id}?setup`);
  } catch (error) {
    if (!signal.aborted) installation.set({ step: 'failed', error: toErrorInfo(error) });
  }
  refresh();
}

export function abandon(): void {
  const current = installation.get();
  stop.abort();
  installation.set(undefined);
  // The daemon drops an unused preview by itself in the end.
  if (current?.step === 'deciding') client.call('plugins.discard', { ticket: current.preview.ticket }).catch(() => {});
}

async function begin(fetchPreview: (watch: CallOptions<Progress>) => Promise<Preview | null>): Promise<void> {
  abandon();
  stop = new AbortController();
  const { signal } = stop;
  const onEvent = (progress?: Progress): void => installation.set({ step: 'fetching', progress });
  onEvent();
  try {
    const preview = await fetchPreview({ signal, onEvent });
    installation.set(preview ? { step: 'deciding', preview } : undefined);
    if (!preview) toast('It is up to date.');
  } catch (error) {
    if (!signal.aborted) installation.set({ step: 'failed', error: toErrorInfo(error) });
  }
}
