import { abortWith, PlugyardError } from '@plugyard/core';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import type { Client } from '../access/client.js';
import type { Gate } from '../access/gate.js';
import type { Api, DaemonEvent } from '../api.js';

export interface AppParts {
  api: Api;
  gate: Gate;
  log: Logger;
  version: string;
  pageDir: string | undefined;
  subscribe(listener: (event: DaemonEvent) => void, types: readonly string[] | undefined): () => void;
  /** Aborted when the daemon begins to stop. */
  stopping: AbortSignal;
}

declare module 'fastify' {
  interface FastifyRequest {
    client: Client;
    /** Fires when the client's token is revoked. */
    revoked: AbortSignal;
  }
}

/** A hook that runs before the body is read, so that a stranger cannot make the daemon hold one. */
export function identify({ gate }: AppParts, who: 'owner' | 'any'): (request: FastifyRequest) => Promise<void> {
  return async (request) => {
    request.client = gate.identify(request.raw);
    request.revoked = gate.whenRevoked(request.client);
    if (who === 'owner' && !request.client.isOwner) {
      throw new PlugyardError('NOT_ALLOWED', "Only the owner's token can do this. This one can list and call tools.");
    }
  };
}

/** Fires if the client goes away before it has its answer, or if its token is revoked. */
export function whenGone({ raw, request }: FastifyReply, revoked = request.revoked): AbortSignal {
  // A body can take any time to arrive.
  revoked.throwIfAborted();
  const gone = new AbortController();
  const unlink = abortWith(gone, revoked);
  // An upload that has stalled would never notice the signal.
  gone.signal.addEventListener('abort', () => request.raw.complete || raw.destroy());
  raw.once('close', () => {
    unlink();
    if (!raw.writableFinished) gone.abort();
  });
  return gone.signal;
}
