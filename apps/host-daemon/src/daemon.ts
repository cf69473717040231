import { setMaxListeners } from 'node:events';
import { rmSync } from 'node:fs';
import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LocalServer } from '@plugyard/client-configs/clients';
import { lazy, Scope } from '@plugyard/core';
import { createHost, type Host, type HostOptions } from '@plugyard/host';
import { createGateway } from '@plugyard/mcp-gateway';
import { REDIRECT_PATH } from '@plugyard/oauth/redirect';
import { type DestinationStream, type Logger, pino } from 'pino';
import { Gate } from './access/gate.js';
import { ownerToken } from './access/owner-token.js';
import { newSecret } from './access/tokens.js';
import { ApprovalQueue } from './approval-queue.js';
import { withBusyPoll } from './busy-poll.js';
import { lazyChat } from './chat/lazy-chat.js';
import { addressFile } from './client/find-daemon.js';
import { EventHub } from './event-hub.js';
import { createDaemonServer, listen } from './http/server.js';
import { releaseMemoryWhenIdle } from './idle-memory.js';
import { localApi, tokensOf } from './local-api.js';
import { openPool, type QueueOptions } from './open-pool.js';
import { writePrivateFile } from './private-file.js';
import { describeRemedy } from './remedies.js';
import { openTracing } from './tracing/open-tracing.js';

export const DEFAULT_PORT = 7676;

export interface DaemonOptions extends Omit<HostOptions, 'approver' | 'remote' | 'oauthRedirectUri'> {
  version: string;
  /** 0 picks a free port. */
  port?: number;
  /** The address to listen on. Default: 127.0.0.1. */
  host?: string;
  /** Allowed names for the Host header, besides `localhost` and IP addresses. */
  hostNames?: string[];
  /** The owner's token. Default: the one in the home, which is created on first use. */
  token?: string;
  /** The folder of the built page, to serve at `/`. By default no page is served. */
  pageDir?: string;
  /** What starts the CLI, for the snippets that connect a client. Default: `plugyard` on the client's PATH. */
  program?: LocalServer;
  /** Lets workers on other machines run the plugins that the owner sends there. */
  queue?: QueueOptions;
  log: { level: string; stream: DestinationStream };
  /** How long a stop waits for the calls in flight. Default: 10 s. */
  graceMs?: number;
}

export interface Daemon extends AsyncDisposable {
  url: string;
  /** A single-use link that signs the owner in to the page. */
  signInLink(): string;
  /** Takes no new requests, lets the calls in flight finish, and ends every plugin. Safe to repeat. */
  close(): Promise<void>;
}

/** Resolves as soon as it listens. Plugins start in the background, and their failures do not affect it. */
export async function startDaemon(options: DaemonOptions): Promise<Daemon> {
  const scope = new Scope();
  try {
    return await assemble(options, scope);
  } catch (error) {
    await scope.close();
    throw error;
  }
}

async function assemble(options: DaemonOptions, scope: Scope): Promise<Daemon> {
  const { home, version, port = DEFAULT_PORT, host: address = '127.0.0.1', hostNames = [], graceMs = 10_000 } = options;
  const log = pino({ level: options.log.level, base: undefined }, options.log.stream);
  const events = new EventHub((...args) => host.subscribe(...args));
  const approvals = new ApprovalQueue((event) => events.emit(event));
  const chats = lazyChat(() => host, { approvals, log, clock: options.clock, emit: (event) => events.emit(event) });
  const pool = options.queue && (await openPool(options.queue, options, log));
  scope.defer(() => pool?.close());
  const tracing = options.tracer ? undefined : await openTracing(version, log);
  scope.defer(() => tracing?.close());
  const host: Host = await createHost({
    tracer: tracing?.tracer,
    services: chats.services,
    ...options,
    approver: approvals,
    oauthRedirectUri: () => url + REDIRECT_PATH,
    remote: pool?.runtimes,
  });
  scope.defer(() => host.close());
  scope.defer(() => chats.close());
  chats.serve();
  await host.start();
  logEvents(events, log);
  scope.defer(releaseMemoryWhenIdle(events));

  // The CLI reads this token from daemon.json, so it need not know the daemon's PLUGYARD_TOKEN.
  const runToken = newSecret();
  const tokens = tokensOf(host);
  const gate = new Gate({
    tokens,
    ownerTokens: [runToken, ownerToken(home, options.token)],
    hostNames,
  });
  const gateway = createGateway({
    host: { ...host, tools: { ...host.tools, call: withBusyPoll((...args) => host.tools.call(...args)) } },
    listTools: (caller) => host.tools.listSerialized(caller),
    serverInfo: { name: 'plugyard', version },
    wrapApprover: (approver) => approvals.alongside(approver),
    describeRemedy,
    log,
    clock: options.clock,
  });
  const signInLink = (revoked?: AbortSignal): string => `${url}/#signin=${gate.newSignInCode(revoked)}`;
  const onRevoked = (id: string): void => {
    gateway.disconnect(id);
    pool?.disconnect(id);
  };
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const api = localApi(host, { tokens, approvals, chats, pool, program: options.program, signInLink, onRevoked });
  const app = lazy(async () => {
    const { createApp } = await import('./http/app.js');
    return createApp({
      api,
      gate,
      approvals,
      events,
      log,
      version,
      pageDir: options.pageDir,
      stopping: stopping.signal,
    });
  });

  const server = createDaemonServer({
    gate,
    mcp: gateway,
    app,
    pool,
    finishSignIn: (redirect) => host.oauth.finish(redirect),
    version,
    runToken,
    stopping: stopping.signal,
  });
  const url: string = await listen(server, address, port);
  writePrivateFile(addressFile(home), JSON.stringify({ url, token: runToken, pid: process.pid }));
  log.info({ url }, 'Listening.');

  scope.defer(async () => {
    log.info('Stopping.');
    rmSync(addressFile(home), { force: true });
    stopping.abort();
    server.close();
    await chats.close();
    approvals.refuseAll();
    await host.close({ graceMs });
    pool?.disconnect();
    await gateway.close();
    await closeConnections(server);
  });
  return { url, signInLink, close: () => scope.close(), [Symbol.asyncDispose]: () => scope.close() };
}

function logEvents(events: EventHub, log: Logger): void {
  const types = ['log', 'error', 'approval', ...(log.isLevelEnabled('debug') ? ['call'] : [])];
  events.subscribe((event) => {
    if (event.type === 'log') log[event.entry.level]({ plugin: event.instance }, event.entry.message);
    if (event.type === 'error') log.error({ code: event.error.code }, event.error.message);
    if (event.type === 'approval')
      log.info({ tool: event.approval.tool }, `A call waits for you: plugyard approvals yes ${event.approval.id}`);
    if (event.type === 'call')
      log.debug({ tool: event.call.tool, status: event.call.status, durationMs: event.call.durationMs }, 'Call.');
  }, types);
}

/** Gives clients up to a second to read their last responses. */
async function closeConnections(server: Server): Promise<void> {
  const connections = (): Promise<number> =>
    new Promise((resolve) => server.getConnections((_, count) => resolve(count)));
  for (let waitedMs = 0; waitedMs < 1000 && (await connections()) > 0; waitedMs += 10) {
    server.closeIdleConnections();
    await sleep(10);
  }
  server.closeAllConnections();
}
