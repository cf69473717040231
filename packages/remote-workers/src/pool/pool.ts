import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { PlugyardError } from '@plugyard/core';
import type { RemoteRuntimes } from '@plugyard/host/remote';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Log } from '../log.js';
import { Link, SOCKET_OPTIONS } from '../wire/link.js';
import { DUTY_PATH, introduction, type NoteMessage, workerDutyMessage, workerJobMessage } from '../wire/messages.js';
import type { LinkToWorker } from '../wire/trees.js';
import { RemotePlugin } from './remote-plugin.js';
import { type OnDuty, Roster, type WorkerStatus } from './roster.js';
import { Tickets } from './tickets.js';

export interface PoolOptions {
  /** `redis://` or `rediss://`. It may hold a password, which is never shown. */
  queueUrl: string;
  /** Tells this pool's tickets from those of others that use the same Redis. Workers learn it when they join. */
  queueName: string;
  /** A worker of another version is refused. */
  version: string;
  /** How long a call waits while Redis is away or no worker is there. Default: 10 s. */
  patienceMs?: number;
  log: Log;
}

export interface PoolStatus {
  /** `depth` counts the calls that wait for a worker. */
  queue: { address: string; isReachable: boolean; depth: number };
  workers: WorkerStatus[];
}

/** The daemon's end: the runtime that a host is given, and the endpoint that workers connect to. */
export interface Pool {
  /** For the host's `remote` option. */
  runtimes: RemoteRuntimes;
  /**
   * Takes an HTTP upgrade under `/worker/`, whose `token` the caller has found to be a worker's.
   * Throws a `PlugyardError`, with the socket untouched, to refuse it.
   */
  accept(request: IncomingMessage, socket: Duplex, head: Buffer, token: OnDuty['token']): void;
  /** Cuts off the workers that came with this token, or all. */
  disconnect(tokenId?: string): void;
  status(): PoolStatus;
  /** Close the host first. */
  close(): void;
}

/** Does not wait for Redis, which may come and go. */
export function createPool({ patienceMs = 10_000, ...options }: PoolOptions): Pool {
  const roster = new Roster(options.log);
  const tickets = new Tickets({ ...options, patienceMs }, roster);
  const plugins = new Map<string, RemotePlugin>();
  const server = new WebSocketServer({ ...SOCKET_OPTIONS, noServer: true, clientTracking: false });
  const onNote = ({ run, note }: NoteMessage): void => plugins.get(run)?.takeNote(note);

  function admit(query: URLSearchParams, request: IncomingMessage, token: OnDuty['token']): (ws: WebSocket) => void {
    const { data: worker } = introduction.safeParse(Object.fromEntries(query));
    if (worker?.version !== options.version) {
      throw new PlugyardError(
        'PROTOCOL_UNSUPPORTED',
        `The daemon is Plugyard ${options.version}, and this worker is not.`,
        {
          hint: 'Install the same version on every machine.',
        },
      );
    }
    return (ws) => {
      const link: OnDuty['link'] = new Link(ws, request.socket, workerDutyMessage);
      void roster.serve({ name: worker.name, slots: worker.slots, token, link }, options.queueName, onNote);
    };
  }

  function assign(query: URLSearchParams, request: IncomingMessage, token: OnDuty['token']): (ws: WebSocket) => void {
    const worker = roster.find(query.get('worker') ?? '');
    const handOver = tickets.find(query.get('ticket') ?? '');
    if (worker?.token.id !== token.id || !handOver) throw new PlugyardError('NOT_FOUND', 'No call waits for this.');
    return (ws) => {
      const link: LinkToWorker = new Link(ws, request.socket, workerJobMessage);
      worker.jobs.add(link);
      link.closed.addEventListener('abort', () => worker.jobs.delete(link));
      handOver({ link, workerName: worker.name });
    };
  }

  return {
    runtimes: {
      runtimeFor: (assignment, onRefusal) => ({
        async start(launch) {
          const plugin = new RemotePlugin({ launch, assignment, onRefusal, tickets });
          plugins.set(plugin.run, plugin);
          void plugin.ended.then(() => {
            plugins.delete(plugin.run);
            roster.broadcast({ type: 'release', run: plugin.run });
          });
          return plugin;
        },
      }),
      purge: (instance) => roster.broadcast({ type: 'purge', instance }),
    },
    accept(request, socket, head, token) {
      const { pathname, searchParams } = new URL(request.url ?? '', 'http://pool');
      // The handshake completes within this call, so no second claim can come between the check and the hand-over.
      server.handleUpgrade(
        request,
        socket,
        head,
        (pathname === DUTY_PATH ? admit : assign)(searchParams, request, token),
      );
    },
    disconnect: (tokenId) => roster.disconnect(tokenId),
    status: () => ({
      queue: { address: tickets.address, isReachable: tickets.isReachable, depth: tickets.depth },
      workers: roster.list(),
    }),
    close() {
      tickets.close();
      roster.disconnect();
    },
  };
}
