import { ERROR_CODES, isJsonObject, type Json, type JsonObject, type Remedy, type RuntimeCall } from '@plugyard/core';
import type { Assignment } from '@plugyard/host/remote';
import { z } from 'zod';

/*
 * A worker keeps one WebSocket open for as long as it is on duty, and opens another for each ticket that it draws:
 *
 *   pool                      worker
 *   order                 →
 *                         ←   need-package     if it is not cached
 *   tree, bytes           →
 *                         ←   ready            the plugin has started, and no tool has run
 *   tree, bytes, go       →                    a call's assets, and its input
 *                         ←   progress, note, state
 *   cancel                →
 *                         ←   reply, bytes     one file for each artifact that has a path
 *                         ←   state, wound-up  if the script goes on after a cancel or a timeout
 *
 * An order to list is answered with `tools` in place of `ready`, and any order may be answered with `failed`.
 * A worker trusts its daemon, whose code it runs. The pool checks all that a worker says.
 */

export const DUTY_PATH = '/worker/duty';
export const JOB_PATH = '/worker/job';

/** The script runtime runs no more than this at once. */
export const MAX_SLOTS = 32;

/** The query of `DUTY_PATH`. */
export const introduction = z.object({
  name: z.string().regex(/^[\w.:-]{1,100}$/),
  slots: z.coerce.number().int().min(1).max(MAX_SLOTS),
  version: z.string().max(100),
});

/** `release`: no more calls will come for this run. */
export type PoolDutyMessage =
  | { type: 'welcome'; worker: string; queue: string }
  | { type: 'release'; run: string }
  | { type: 'purge'; instance: string };

export interface Order {
  type: 'order';
  /** Names one start of an instance, which a worker keeps for the next call. */
  run: string;
  assignment: Assignment;
  task: 'list' | 'call';
}

export interface Go extends Pick<RuntimeCall, 'tool' | 'input' | 'timeoutMs' | 'maxTimeoutMs' | 'trace'> {
  type: 'go';
  /** The folder on the pool's machine that the input's paths point into, if a tree came before this. */
  filesRoot?: string;
}

/** The bytes of each of `files` follow, in order. Paths are relative, with forward slashes. */
export interface Tree {
  type: 'tree';
  folders: string[];
  files: { path: string; size: number; isExecutable: boolean }[];
  links: { path: string; target: string }[];
}

export type PoolJobMessage = Order | Tree | Go | { type: 'cancel' };

const text = z.string();
const json = z.custom<Json>();
const jsonObject = z.custom<JsonObject>(isJsonObject);
/** Not `z.record`, which drops a key named `__proto__`. */
const texts = z.custom<Record<string, string>>(
  (value) => isJsonObject(value) && Object.values(value).every((member) => typeof member === 'string'),
);
const word = z.string().regex(/^[\w.@-]+$/);
/** A worker may suggest granting a host or unbinding a key. Any other remedy is dropped. */
const remedy: z.ZodType<Remedy | undefined> = z
  .discriminatedUnion('action', [
    z.object({
      action: z.literal('grant'),
      instance: word,
      grant: z.object({ kind: z.literal('host'), target: text }).optional(),
    }),
    z.object({ action: z.literal('unbind'), instance: word, secret: word }),
  ])
  .optional()
  .catch(undefined);
const error = z.object({ code: z.enum(ERROR_CODES), message: text, hint: text.optional(), remedy: remedy.optional() });

const note = z.object({
  type: z.literal('note'),
  run: text,
  note: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('log'), level: z.enum(['debug', 'info', 'warn', 'error']), message: text }),
    z.object({
      kind: z.literal('refusal'),
      refusal: z.object({ message: text, hint: text, remedy: remedy.optional() }),
    }),
    z.object({ kind: z.literal('fault'), error }),
  ]),
});

const described = { annotations: jsonObject.optional(), _meta: jsonObject.optional() };
const located = { uri: text, mimeType: text.optional() };
const contents = z.object({ ...located, text: text.optional(), blob: text.optional(), _meta: jsonObject.optional() });
const shown = { title: text.optional(), description: text.optional(), icons: z.array(jsonObject).optional() };
const block = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text, ...described }),
  z.object({ type: z.literal(['image', 'audio']), mimeType: text, data: text, ...described }),
  z.object({ type: z.literal('resource'), resource: contents, ...described }),
  z.object({
    type: z.literal('resource_link'),
    name: text,
    size: z.number().optional(),
    ...located,
    ...shown,
    ...described,
  }),
]);
const whole = { data: json.optional(), content: z.array(block).optional(), _meta: jsonObject.optional() };

const reply = z.object({
  result: z.discriminatedUnion('ok', [
    z.object({
      ok: z.literal(true),
      text,
      ...whole,
      images: z.array(z.object({ mimeType: text, data: text })).optional(),
      refusal: z.object({ message: text, remedy: remedy.optional() }).optional(),
    }),
    z.object({ ok: z.literal(false), error, ...whole, rpcCode: z.int().optional() }),
  ]),
  state: texts.optional(),
  reauthorize: z.boolean().optional(),
  artifacts: z
    .array(
      z.object({
        source: z.union([z.object({ path: text }), z.object({ url: text, headers: texts })]),
        name: text,
        listed: z.object({ extra: jsonObject, port: text.optional() }).optional(),
      }),
    )
    .optional(),
});

const offeredTool = z.object({
  name: text,
  ...shown,
  inputSchema: jsonObject.optional(),
  outputSchema: jsonObject.optional(),
  ...described,
});

export const workerDutyMessage = z.discriminatedUnion('type', [note, z.object({ type: z.literal('draining') })]);

export const workerJobMessage = z.discriminatedUnion('type', [
  note,
  z.object({ type: z.enum(['need-package', 'ready', 'wound-up']) }),
  z.object({ type: z.literal('tools'), tools: z.array(offeredTool) }),
  z.object({ type: z.literal('failed'), error }),
  z.object({
    type: z.literal('progress'),
    progress: z.object({ fraction: z.number().optional(), message: text.optional() }),
  }),
  z.object({ type: z.literal('state'), state: texts }),
  z.object({ type: z.literal('reply'), reply, isWindingUp: z.boolean().optional() }),
]);

export type NoteMessage = z.infer<typeof note>;
export type RunNote = NoteMessage['note'];
export type WorkerDutyMessage = z.infer<typeof workerDutyMessage>;
export type WorkerJobMessage = z.infer<typeof workerJobMessage>;
