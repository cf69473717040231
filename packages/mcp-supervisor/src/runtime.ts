import {
  deferred,
  type EndReason,
  type Json,
  type Launch,
  lazy,
  PlugyardError,
  type RunningPlugin,
  type Runtime,
  type ToolResult,
  withoutExactNumbers,
} from '@plugyard/core';
import { connect } from './connect.js';
import { type Connection, singleSession } from './connection.js';
import { contentServer } from './content-server.js';
import { RenewingConnection } from './renewing-connection.js';
import type { Session } from './session.js';
import { CleanExit, spawnServer } from './stdio-wire.js';
import { toToolFailure, toToolResult } from './tool-result.js';
import { Wait } from './wait.js';

const LISTING_TIMEOUT_MS = 30_000;

/** Runs `mcp-stdio` and `mcp-http` plugins. With `isStateless`, a server is never sent `initialize`, only revision 2026-07-28. */
export function createMcpRuntime({ isStateless = false } = {}): Runtime {
  return { start: async (launch, signal) => supervise(await open(launch, isStateless, signal)) };
}

export const mcpRuntime: Runtime = createMcpRuntime();

async function open(launch: Launch, isStateless: boolean, signal: AbortSignal): Promise<Connection> {
  const { runtime } = launch.plugin;
  switch (runtime.kind) {
    case 'mcp-stdio':
      return singleSession(await connect(() => spawnServer(runtime, launch), launch, signal, isStateless));
    case 'mcp-http': {
      const { httpWire } = await import('./http-wire.js');
      const openSession = (until: AbortSignal): Promise<Session> =>
        connect(() => httpWire(runtime, launch), launch, until, isStateless);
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
    content: contentServer(connection),
    listTools(signal) {
      const wait = new Wait('The request for the tool list', LISTING_TIMEOUT_MS, signal);
      return connection.use((session) => session.listTools(wait), wait);
    },
    async call({ tool, input, timeoutMs, maxTimeoutMs, context, trace, onProgress, exactNumbers }, signal) {
      const wait = new Wait(`The call of ${tool}`, timeoutMs, signal, maxTimeoutMs);
      let result: ToolResult;
      try {
        const callOn = (session: Session): Promise<Json> =>
          session.callTool(tool, input, { kind: tool, wait, context, trace, onProgress });
        result = toToolResult(await connection.use(callOn, wait));
      } catch (error) {
        result = toToolFailure(error);
      }
      return { result: exactNumbers ? result : withoutExactNumbers(result) };
    },
    stop: lazy(() => connection.close().finally(() => ended.resolve({ kind: 'stopped' }))),
  };
}
