import {
  deferred,
  type EndReason,
  type Launch,
  lazy,
  PlugyardError,
  type RunningPlugin,
  type Runtime,
  toErrorInfo,
  withoutExactNumbers,
} from '@plugyard/core';
import { connect } from './connect.js';
import { Interrupted } from './errors.js';
import { RenewingConnection } from './renewing-connection.js';
import type { Connection, Session } from './session.js';
import { CleanExit, spawnServer } from './stdio-wire.js';
import { toToolResult } from './tool-result.js';
import { Wait } from './wait.js';

const LISTING_TIMEOUT_MS = 30_000;

/** Runs `mcp-stdio` and `mcp-http` plugins. */
export const mcpRuntime: Runtime = {
  start: async (launch, signal) => supervise(await open(launch, signal)),
};

async function open(launch: Launch, signal: AbortSignal): Promise<Connection> {
  const { runtime } = launch.plugin;
  switch (runtime.kind) {
    case 'mcp-stdio':
      return connect(() => spawnServer(runtime, launch), launch, signal);
    case 'mcp-http': {
      const { httpWire } = await import('./http-wire.js');
      const openSession = (until: AbortSignal): Promise<Session> =>
        connect(() => httpWire(runtime, launch), launch, until);
      return new RenewingConnection(await openSession(signal), openSession, launch.observer);
    }
    default:
      throw new PlugyardError('INTERNAL', `A plugin of kind "${runtime.kind}" is not an MCP server.`);
  }
}

function supervise(connection: Connection): RunningPlugin {
  const ended = deferred<EndReason>();
  void connection.ended?.then((error) => {
    if (error.code !== 'PLUGIN_CRASHED') return;
    ended.resolve({ kind: 'crashed', error: error.toJSON(), ...(error instanceof CleanExit && { isCleanExit: true }) });
  });

  return {
    ended: ended.promise,
    peer: connection.peer,
    listTools: (signal) => connection.listTools(new Wait('The request for the tool list', LISTING_TIMEOUT_MS, signal)),
    async call(call, signal) {
      try {
        const wait = new Wait(`The call of ${call.tool}`, call.timeoutMs, signal);
        const result = toToolResult(await connection.callTool(call, wait));
        return { result: call.exactNumbers ? result : withoutExactNumbers(result) };
      } catch (error) {
        return { result: { ok: false, error: error instanceof Interrupted ? error.ofCall() : toErrorInfo(error) } };
      }
    },
    stop: lazy(() => connection.close().finally(() => ended.resolve({ kind: 'stopped' }))),
  };
}
