import { z } from 'zod';
import type { Client } from '../access/client.js';
import type { Api } from '../api.js';

export interface Request {
  api: Api;
  client: Client;
  /** Fires when the client goes away, or its token is revoked. */
  signal: AbortSignal;
  /** Fires only in the second case, for what outlives the request. */
  revoked: AbortSignal;
  /** Reaches a client that asked for `application/x-ndjson`. */
  emit: (event: unknown) => void;
}

/** One thing that the API does. Its route, its checks, its OpenAPI entry and the client's types all come from this. */
export interface Operation<Params extends z.ZodObject = z.ZodObject, Result = unknown> {
  summary: string;
  params: Params;
  result: z.ZodType;
  /** Whether a token that is not the owner's may use it. */
  forClients: boolean;
  run(params: z.output<Params>, request: Request): Promise<Result>;
}

/** `result` must admit whatever `run` gives, so the compiler keeps the documented shapes true. */
export function operation<Shape extends z.ZodRawShape, Schema extends z.ZodType, Result extends z.output<Schema>>(
  summary: string,
  params: Shape,
  result: Schema,
  run: (params: z.output<z.ZodObject<Shape>>, request: Request) => Promise<Result>,
  { forClients = false } = {},
): Operation<z.ZodObject<Shape, z.core.$strict>, Result> {
  return { summary, params: z.strictObject(params), result, forClients, run };
}
