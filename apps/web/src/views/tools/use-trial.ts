import { type JsonObject, type Progress, toFailure, type ToolResult } from '@plugyard/core';
import type { CallOptions } from '@plugyard/host-daemon/api-client';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { isNotFound } from '../../api/queries.js';
import { client, newJobKey } from '../../api/request.js';
import { tabStore } from '../../store.js';
import { toastError } from '../../ui/toasts.js';

export type Trial =
  | { step: 'idle' }
  | { step: 'running'; progress?: Progress }
  /** The daemon was lost, or has forgotten the call. It may have done its work. */
  | { step: 'unknown' }
  | { step: 'done'; result: ToolResult; durationMs?: number };

interface LastCall {
  job?: string;
  wasShown?: boolean;
}

/** The owner's call of a tool. It is a job, so it goes on when its view is left or reloaded, and is found again. */
export function useTrial(name: string): { trial: Trial; run: (input: JsonObject) => void; cancel: () => void } {
  const last = tabStore<LastCall>(`plugyard:call:${name}`, {});
  const [trial, setTrial] = useState<Trial>({ step: 'idle' });
  const watching = useRef<AbortController>(null);

  async function watch(
    request: (options: CallOptions<Progress>) => Promise<ToolResult>,
    startedAt?: number,
  ): Promise<void> {
    watching.current?.abort();
    const { signal } = (watching.current = new AbortController());
    const { job, wasShown } = last.get();
    if (!wasShown) setTrial({ step: 'running' });
    try {
      const result = await request({ signal, onEvent: (progress) => setTrial({ step: 'running', progress }) });
      last.set({ job, wasShown: true });
      setTrial({ step: 'done', result, durationMs: startedAt && performance.now() - startedAt });
    } catch (error) {
      if (signal.aborted) return;
      const result = toFailure(error);
      const isLost = isNotFound(error) || result.error.code === 'DAEMON_UNAVAILABLE';
      if (isNotFound(error)) last.set({});
      if (!wasShown) setTrial(isLost ? { step: 'unknown' } : { step: 'done', result });
    }
  }

  const findAgain = useEffectEvent(() => {
    const { job } = last.get();
    if (job) void watch((options) => client.followJob(job, options));
  });
  useEffect(() => {
    findAgain();
    return () => watching.current?.abort();
  }, []);

  return {
    trial,
    run(input) {
      const job = newJobKey();
      last.set({ job });
      void watch(
        (options) =>
          client.call(
            'tools.call',
            { name, input, as: { role: 'owner', name: 'owner', binaryAsAssets: true } },
            { ...options, job },
          ),
        performance.now(),
      );
    },
    cancel: () => void client.cancelJob(last.get().job ?? '').catch(toastError),
  };
}
