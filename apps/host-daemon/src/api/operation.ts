import type { Approver } from '@plugyard/core';
import { z } from 'zod';
import type { Client } from '../access/client.js';
import type { Api } from './api.js';
import type { Methods, Verify } from './methods.js';

/** What an operation's own `run` knows about the HTTP request. */
export interface OperationRequest {
  api: Api;
  client: Client;
  /** Fires when the client disconnects, or its token is revoked. */
  signal: AbortSignal;
  /** Fires only when the token is revoked, for work that outlives the request. */
  revoked: AbortSignal;
  /** Sends an event, if the client accepts `application/x-ndjson`. */
  emit: (event: unknown) => void;
  /** Sends approval requests to the client as events. It answers them with `approvals.answer`. */
  clientApprover: Approver;
}

/** A parameter's name, or the names of several that together make one object. */
export type Argument<Name extends string = string> = Name | readonly Name[];

/** How the parameters of a request become a call of the method. */
interface Mapping<Args, Events, Cancellable> {
  /** The method's leading arguments, in order. All other parameters go into the options object that follows them. */
  args?: Args;
  /** The option that takes a callback, whose values are streamed to the client. It implies `cancellable`. */
  events?: Events;
  /** The options take a `signal`, which fires when the client disconnects. */
  cancellable?: Cancellable;
}

export interface Operation<Name extends string = string, Params extends z.ZodObject = z.ZodObject>
  extends Mapping<readonly Argument[], string, boolean> {
  name: Name;
  summary: string;
  params: Params;
  /** Any token may use it. By default only the owner's may. */
  forClients?: boolean;
  /**
   * Replaces the daemon's plain call of the method, for an operation that depends on who is asking. The CLI's client
   * still follows `args` and `events`, which the compiler then does not check.
   */
  run?(params: z.output<Params>, request: OperationRequest): Promise<unknown>;
}

/**
 * Declares the operation for one method of `Api`. Its route, its OpenAPI entry and both clients derive from this.
 * The result's schema is generated from the method's return type. It is a compile error if the parameters do not fit
 * the method, or if the method has an option that they leave out.
 */
export function operation<
  Name extends keyof Methods,
  Shape extends z.ZodRawShape = Record<never, never>,
  const Args extends readonly Argument<keyof Shape & string>[] = [],
  Events extends string = never,
  Cancellable extends true = never,
>(
  name: Name,
  summary: string,
  declaration: { params?: Shape; forClients?: boolean } & (
    | { run(params: ParamsIn<Shape>, request: OperationRequest): ReturnType<Methods[Name]> }
    | (Mapping<Args, Events, Cancellable> &
        NoInfer<Verify<Parameters<Methods[Name]>, ParamsIn<Shape>, Args, Events, Cancellable>>)
  ),
): Operation<Name, z.ZodObject<Shape, z.core.$strict>> {
  return { ...declaration, name, summary, params: z.strictObject(declaration.params ?? ({} as Shape)) };
}

type ParamsIn<Shape extends z.ZodRawShape> = Pick<
  z.output<z.ZodObject<Shape>>,
  keyof Shape & keyof z.output<z.ZodObject<Shape>>
>;
