import { PlugyardError, stringifyJson, toErrorInfo } from '@plugyard/core';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { z } from 'zod';
import type { Gate } from '../access/gate.js';
import type { Api } from '../api/api.js';
import { OPERATIONS } from '../api/contract.js';
import { JOB_HEADER, placeOf, routeOf } from '../api/names.js';
import type { Operation, OperationRequest } from '../api/operation.js';
import type { ApprovalQueue } from '../approval-queue.js';
import { authorize, requestSignal } from './authorize.js';
import { type Emit, Jobs } from './jobs.js';

const NDJSON = 'application/x-ndjson';
/** Events are dropped for a client that has this much unread. Its result is still sent. */
const MAX_UNREAD_BYTES = 8e6;

interface JobRoute {
  Params: { key: string };
}

/** `onError` gets the failures that are streamed, which fastify's error handler never sees. */
export function addOperationRoutes(
  app: FastifyInstance,
  { api, gate, approvals }: { api: Api; gate: Gate; approvals: ApprovalQueue },
  onError: (error: unknown, route: string | undefined) => void,
): void {
  const jobs = new Jobs();

  /** Answers with the work's result, after its events if the client accepts those. */
  async function answer(reply: FastifyReply, work: (emit: Emit) => Promise<unknown>): Promise<FastifyReply> {
    const { headers, revoked, routeOptions } = reply.request;
    if (!headers.accept?.includes(NDJSON))
      return reply.type('application/json').send(stringifyJson(await work(() => {})));

    const { raw } = reply.hijack();
    raw.writeHead(200, { 'content-type': NDJSON, 'cache-control': 'no-store' });
    try {
      const result = await work((event) => {
        if (revoked.aborted || raw.writableEnded || raw.writableLength >= MAX_UNREAD_BYTES) return;
        raw.write(`${stringifyJson({ event })}\n`);
      });
      raw.end(`${stringifyJson({ result })}\n`);
    } catch (error) {
      onError(error, routeOptions.url);
      raw.end(`${stringifyJson({ error: toErrorInfo(error) })}\n`);
    }
    return reply;
  }

  for (const operation of OPERATIONS) {
    const onRequest = authorize(gate, operation.forClients ? 'any' : 'owner');
    app.post(routeOf(operation.name), { onRequest }, async ({ body, client, revoked, headers }, reply) => {
      const params = parseParams(operation.params, body ?? {});
      const connected = requestSignal(reply);
      const run = async (emit: Emit, signal: AbortSignal): Promise<unknown> => {
        const clientApprover = approvals.notifying((id, request) => emit({ approval: { id, request } }));
        const request = { api, client, revoked, signal, emit, clientApprover };
        return (await (operation.run?.(params, request) ?? callMethod(operation, params, request))) ?? null;
      };
      const key = headers[JOB_HEADER]?.toString();
      if (key === undefined) return answer(reply, (emit) => run(emit, connected));
      if (!client.isOwner) throw new PlugyardError('NOT_ALLOWED', "Only the owner's token can start a job.");
      const job = jobs.start(key, run, revoked);
      return answer(reply, (emit) => job.follow(emit, connected));
    });
  }

  const forOwner = { onRequest: authorize(gate, 'owner') };
  app.get<JobRoute>('/api/jobs/:key', forOwner, async ({ params }, reply) => {
    const connected = requestSignal(reply);
    return answer(reply, async (emit) => jobs.get(params.key).follow(emit, connected));
  });
  app.post<JobRoute>('/api/jobs/:key/cancel', forOwner, async ({ params }, reply) =>
    answer(reply, async () => {
      jobs.get(params.key).cancel();
      return null;
    }),
  );
}

/** Turns an operation's parameters into its method's arguments. The CLI's client does the reverse. */
function callMethod(
  { name, args = [], events, cancellable }: Operation,
  params: Record<string, unknown>,
  { api, signal, emit }: OperationRequest,
): unknown {
  const options: Record<string, unknown> = {
    ...params,
    ...((events || cancellable) && { signal }),
    ...(events && { [events]: emit }),
  };
  for (const param of args.flat()) delete options[param];
  const leading = args.map((arg) =>
    typeof arg === 'string' ? params[arg] : Object.fromEntries(arg.map((member) => [member, params[member]])),
  );
  const [group, method] = placeOf(name, api);
  return (group[method] as (...values: unknown[]) => unknown)(...leading, options);
}

/** The error names the invalid fields. It quotes no value, since one may be a secret. */
export function parseParams<Params>(schema: z.ZodType<Params>, given: unknown): Params {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw new PlugyardError('INPUT_INVALID', `The parameters are invalid. ${problems.join('; ')}.`, {
    hint: '/api/openapi.json describes them.',
  });
}
