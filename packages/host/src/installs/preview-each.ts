import { type ErrorInfo, toErrorInfo } from '@plugyard/core';
import pLimit from 'p-limit';
import type { InstallPreview } from './preview.js';
import type { Watch } from './watch.js';

/** Each may run a package manager, which is itself parallel. */
const AT_ONCE = 4;

interface PreviewJob {
  /** Gets the outcome. */
  shown: { id?: string; preview?: InstallPreview; error?: ErrorInfo };
  stage(watch: Watch): Promise<InstallPreview>;
}

/** Stages several plugins for one consent. One failure does not stop the rest, and a cancel leaves none staged. */
export async function previewEach(
  plugins: { discard(ticket: string): Promise<void> },
  jobs: PreviewJob[],
  { signal, onProgress }: Watch,
): Promise<void> {
  let done = 0;
  await pLimit(AT_ONCE).map(jobs, async (job) => {
    if (signal?.aborted) return;
    onProgress?.({ fraction: done / jobs.length, message: `Fetching ${job.shown.id}` });
    try {
      job.shown.preview = await job.stage({ signal });
    } catch (error) {
      job.shown.error = toErrorInfo(error);
    }
    done++;
  });
  if (!signal?.aborted) return;
  for (const { shown } of jobs) if (shown.preview) await plugins.discard(shown.preview.ticket);
  signal.throwIfAborted();
}
