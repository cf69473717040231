import { resolve } from 'node:path';
import {
  type ApprovalRequest,
  type Caller,
  type PendingQuestion,
  type Progress,
  type ToolResult,
  toAnswer,
  toFailure,
} from '@plugyard/core';
import type { Api } from '../api/api.js';
import type { OperationName, ParamsOf, ResultOf } from '../api/contract.js';
import { placeOf } from '../api/names.js';
import type { DaemonAddress } from './find-daemon.js';
import { nodeClient } from './node-transport.js';
import { SIGNATURES } from './signatures.js';

// `findDaemon` imports this from here, so that the CLI's bundle has one file to load for both.
export { nodeClient };

type Client = ReturnType<typeof nodeClient>;
type Members = Record<string, unknown>;

/** By a parameter's `format`. The daemon has another working directory, so paths are made absolute here. */
const RESOLVERS: Record<string, (value?: string) => string | undefined> = {
  path: (value) => (value === undefined ? value : resolve(value)),
  'path-or-url': (value) => (value === undefined || /^https?:/i.test(value) ? value : resolve(value)),
  cwd: (value = '.') => resolve(value),
};

/** The `Api` of a daemon on this machine. Its methods derive from the contract, except for the few that are set here. */
export function remoteApi({ url, token }: DaemonAddress): Api {
  const client = nodeClient(url, token);
  // Idle connections do not keep the process alive, and the daemon keeps running.
  const api = { close: async () => {} } as Api;
  for (const name of Object.keys(SIGNATURES) as OperationName[]) {
    const [group, method] = placeOf(name, api);
    group[method] = (...args: unknown[]) => callMethod(client, name, args);
  }

  const callAs = <Name extends OperationName>(
    caller: Caller | undefined,
    name: Name,
    params: ParamsOf<Name>,
  ): Promise<ResultOf<Name>> => client.call(name, { ...params, as: callerParam(caller) }, { signal: caller?.signal });
  api.tools.list = (caller) => client.call('tools.list', { as: callerParam(caller) });
  api.tools.search = (text, options, caller) =>
    client.call('tools.search', { text, limit: options?.limit, as: callerParam(caller) });
  api.tools.call = (name, input, caller) => callTool(client, name, input, caller).catch(toFailure);
  api.content = {
    list: (caller) => client.call('content.list', { as: callerParam(caller) }),
    getPrompt: (id, name, args, caller) => callAs(caller, 'content.getPrompt', { id, name, arguments: args }),
    readResource: (id, uri, caller) => callAs(caller, 'content.readResource', { id, uri }),
    complete: (id, request, caller) => callAs(caller, 'content.complete', { id, request }),
  };
  api.chat.open = (onEvent, signal) =>
    client.call('chat.open', {}, { signal, onEvent }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });

  api.plugins.previewUpload = (body, { name, locale, signal }) =>
    client.json(`/api/plugins/upload?${queryOf({ name, locale })}`, { method: 'POST', body, signal });
  api.assets.addBytes = (body, { name, createdBy, signal }) =>
    client.json(`/api/assets?${queryOf({ name, createdBy })}`, { method: 'POST', body, signal });
  api.assets.read = (id, range) =>
    client.bytes(`/api/assets/${encodeURIComponent(id)}/content`, {
      headers: range && { range: `bytes=${range.start ?? 0}-${range.end ?? ''}` },
    });
  api.backups.read = ({ signal } = {}) => client.bytes('/api/backups/content', { signal });
  return api;
}

/** Turns a method's arguments into its operation's parameters. The daemon's route does the reverse. */
async function callMethod(client: Client, name: OperationName, values: unknown[]): Promise<unknown> {
  const { args = [], options, events, formats, returnsVoid } = SIGNATURES[name];
  const params: Members = {};
  for (const [at, arg] of [...args, options].entries()) {
    if (typeof arg === 'string') params[arg] = values[at];
    else for (const member of arg) params[member] = (values[at] as Members | undefined)?.[member];
  }
  for (const [param, format] of Object.entries(formats))
    params[param] = RESOLVERS[format]?.(params[param] as string | undefined) ?? params[param];
  const given = (values[args.length] ?? {}) as { signal?: AbortSignal } & Record<string, (event: unknown) => void>;
  const result = await client.call(name, params, { signal: given.signal, onEvent: events ? given[events] : undefined });
  return returnsVoid ? undefined : result;
}

/** The daemon streams the approval requests of a caller that has its own approver, and they are answered from here. */
async function callTool(client: Client, name: string, input: unknown, caller?: Caller): Promise<ToolResult> {
  const ended = new AbortController();
  async function answer({ id, request }: { id: string; request: ApprovalRequest }): Promise<void> {
    let given;
    try {
      given = await caller?.approver?.ask(request, ended.signal);
    } catch {
      // A rejection counts as a denial.
    }
    await client.call('approvals.answer', { id, ...toAnswer(given ?? 'deny', 'approver') });
  }
  async function reply(question: PendingQuestion): Promise<void> {
    const given = await caller?.asker?.(question, ended.signal);
    await client.call('questions.answer', { id: question.id, ...(given ?? { action: 'cancel' }) });
  }
  const onEvent = (
    event: Progress | { question: PendingQuestion } | { approval: Parameters<typeof answer>[0] },
  ): void => {
    // The answer fails if the request was decided elsewhere. The call's result then has the outcome.
    if ('approval' in event) answer(event.approval).catch(() => {});
    else if ('question' in event) reply(event.question).catch(() => {});
    else caller?.onProgress?.(event);
  };
  return client
    .call('tools.call', { name, input, as: callerParam(caller) }, { signal: caller?.signal, onEvent })
    .finally(() => ended.abort());
}

function callerParam(
  { signal: _signal, onProgress: _onProgress, context: _context, approver, asker, ...caller }: Caller = {
    role: 'agent',
  },
): ParamsOf<'tools.list'>['as'] {
  return { ...caller, approver: approver && true, asker: asker && true };
}

function queryOf(params: Record<string, string | undefined>): string {
  return new URLSearchParams(
    Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined),
  ).toString();
}
