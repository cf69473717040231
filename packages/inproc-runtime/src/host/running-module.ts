import { type ErrorInfo, type Plugin, type RunningPlugin, success, toErrorInfo } from '@plugyard/core';
import { isTimeout } from '../wire/peer.js';
import { RemoteError, type Thrown } from '../wire/thrown.js';
import type { Connection } from './connection.js';
import { explainFailedCall } from './explain.js';
import type { Inbox } from './inbox.js';

const COMMAND_MS = 120_000;

/** Wraps an activated module as a `RunningPlugin`, whose calls return failures and never reject. */
export function runningModule(plugin: Plugin, connection: Connection, inbox: Inbox): RunningPlugin {
  const callError = (error: unknown, name: string, timeoutMs: number, signal?: AbortSignal): ErrorInfo => {
    if (error instanceof RemoteError) {
      const thrown: Thrown = error;
      if (thrown.place) inbox.log('debug', `${name} threw at ${thrown.place}.`);
      return explainFailedCall(thrown, plugin);
    }
    if (signal?.aborted) return { code: 'CANCELLED', message: `${name} was cancelled.` };
    if (isTimeout(error)) {
      const hint = name.startsWith('/')
        ? "The plugin's log may show what it was doing."
        : `The plugin's log may show what it was doing. A slow tool can declare "timeoutMs" in the manifest.`;
      return { code: 'TIMED_OUT', message: `${name} gave no answer in ${timeoutMs / 1000} s.`, hint };
    }
    return toErrorInfo(error, 'REPLY_INVALID');
  };

  return {
    listTools: async () => inbox.tools,
    async call({ tool, input, timeoutMs }, signal) {
      try {
        return { result: success(await connection.request('call', { tool, input }, { signal, timeoutMs })) };
      } catch (error) {
        return { result: { ok: false, error: callError(error, tool, timeoutMs, signal) } };
      }
    },
    commands: {
      list: () => inbox.commands,
      async run(name, text, reply, signal) {
        const command = { name, text: text.trim(), runId: connection.expectReplies(reply) };
        try {
          await connection.request('command', command, { signal, timeoutMs: COMMAND_MS });
          return undefined;
        } catch (error) {
          return callError(error, `/${name}`, COMMAND_MS, signal);
        }
      },
    },
    stop: () => connection.stop(),
    ended: connection.ended,
  };
}
