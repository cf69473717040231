import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type ErrorInfo, hasSystemCode, PlugyardError, untilAborted, withDeadline } from '@plugyard/core';
import { checkThreadUrl } from '../bundled-files.js';

/** The time and the heap that a check gets: a base, and more for each million characters of input. The time allows for a busy machine. */
export const CHECK_BUDGET = {
  ms: 5000,
  msPerMillion: 15_000,
  mostMs: 60_000,
  heapMb: 128,
  heapMbPerMillion: 80,
} as const;

export interface CheckJob {
  /** A `Receiver`, as JSON. */
  receiver: string;
  json: string;
  exactNumbers: boolean | undefined;
}

export interface CheckVerdict {
  error?: ErrorInfo;
  /** The input as the tool is to get it, as JSON, if that differs. */
  changed?: string;
}

/** Checks an input in a new thread, which is ended when it runs out of time or memory, or when `signal` fires. */
export async function checkInThread(job: CheckJob, tool: string, signal: AbortSignal): Promise<CheckVerdict> {
  const millions = job.json.length / 1e6;
  const timeoutMs = Math.min(CHECK_BUDGET.ms + millions * CHECK_BUDGET.msPerMillion, CHECK_BUDGET.mostMs);
  const maxOldGenerationSizeMb = CHECK_BUDGET.heapMb + Math.ceil(millions * CHECK_BUDGET.heapMbPerMillion);
  const tooHard = (need: string): never => {
    throw new PlugyardError('INPUT_INVALID', `Checking this input against the schema of ${tool} ${need}.`, {
      hint: "Nothing was run. Try shorter input, and tell the plugin's author: a pattern or a reference is too costly.",
    });
  };
  const thread = new Worker(checkThreadUrl, {
    workerData: job,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb },
  });
  // One that is being ended may still run out of memory.
  thread.on('error', () => {});
  try {
    const answered = untilAborted(once(thread, 'message') as Promise<[CheckVerdict]>, signal);
    const [verdict] = await withDeadline(answered, timeoutMs, () =>
      tooHard(`takes too long: over ${Math.floor(timeoutMs / 1000)} s`),
    );
    return verdict;
  } catch (error) {
    if (hasSystemCode(error, 'ERR_WORKER_OUT_OF_MEMORY')) tooHard(`takes over ${maxOldGenerationSizeMb} MB`);
    throw error;
  } finally {
    await thread.terminate();
  }
}
