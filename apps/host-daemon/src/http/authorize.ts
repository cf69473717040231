import { abortWith, PlugyardError } from '@plugyard/core';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Client } from '../access/client.js';
import type { Gate } from '../access/gate.js';

declare module 'fastify' {
  interface FastifyRequest {
    client: Client;
    /** Fires when the client's token is revoked. */
    revoked: AbortSignal;
  }
}

/** A hook that runs before the body is read, so that a client without a token cannot make the daemon buffer one. */
export function authorize(gate: Gate, who: 'owner' | 'any'): (request: FastifyRequest) => Promise<void> {
  return async (request) => {
    request.client = gate.identify(request.raw);
    request.revoked = gate.whenRevoked(request.client);
    if (who === 'owner' && !request.client.isOwner) {
      throw new PlugyardError('NOT_ALLOWED', "Only the owner's token can do this. This one can list and call tools.");
    }
  };
}

/** Fires if the client disconnects before it has its answer, or if its token is revoked. */
export function requestSignal({ raw, request }: FastifyReply, revoked = request.revoked): AbortSignal {
  // The token may have been revoked while the body was arriving.
  revoked.throwIfAborted();
  const ended = new AbortController();
  const unlink = abortWith(ended, revoked);
  // An upload that has stalled would never notice the signal.
  ended.signal.addEventListener('abort', () => request.raw.complete || raw.destroy());
  raw.once('close', () => {
    unlink();
    if (!raw.writableFinished) ended.abort();
  });
  return ended.signal;
}
