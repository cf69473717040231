import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import {
  type Launch,
  type PluginProcess,
  PlugyardError,
  type ProcessExit,
  type RuntimeSpec,
  requireReading,
  stringifyJson,
} from '@plugyard/core';
import { FrameReader } from './frame-reader.js';
import { HANDSHAKE_TIMEOUT_MS, type Wire } from './wire.js';

/** A launcher such as `npx` or `uvx` downloads the server on its first run. */
const LAUNCHER_HANDSHAKE_TIMEOUT_MS = 300_000;
/** A long message is written in slices, so that the server reads one while the next is encoded. */
const SLICE_LENGTH = 32_768;

/** Starts the server in the plugin's sandbox. Messages are lines on its stdin and stdout. */
export async function spawnServer(
  { command, args, packaged, cwd }: Extract<RuntimeSpec, { kind: 'mcp-stdio' }>,
  { sandbox, packageDir, env, observer }: Launch,
): Promise<Wire> {
  const ownCommand = packaged ? join(packageDir, command) : command === 'node' ? process.execPath : undefined;
  const server = await sandbox.spawn({
    command: ownCommand ?? command,
    args,
    cwd: cwd ?? packageDir,
    env,
    onStderr: (line) => observer.log('debug', line),
    // The handshake imports it too, and reports a failure.
    whileStarting: () => void import('./session.js').catch(() => {}),
  });

  let unwritten = '';
  function flush(): void {
    for (const slice of slicesOf(unwritten)) server.stdin.write(slice);
    unwritten = '';
  }

  return {
    isHttp: false,
    handshakeTimeoutMs: ownCommand ? HANDSHAKE_TIMEOUT_MS : LAUNCHER_HANDSHAKE_TIMEOUT_MS,
    listen(listener) {
      const frames = new FrameReader(listener, observer);
      server.stdout.on('data', (chunk: Buffer) => frames.push(chunk));
      // An answer written just before the exit still counts, so stdout is read to its end first.
      void Promise.all([server.exited, finished(server.stdout).catch(() => {})]).then(([exit]) => {
        frames.end();
        listener.end(crashOf(server, exit));
      });
    },
    async send(message) {
      requireReading(server.stdin.writableLength + unwritten.length);
      // Calls that start together share one system call.
      if (!unwritten) process.nextTick(flush);
      unwritten += `${stringifyJson(message)}\n`;
    },
    async close(graceMs) {
      flush();
      server.stdout.resume();
      await server.stop(graceMs);
    },
  };
}

/** No slice ends inside a surrogate pair. */
function* slicesOf(text: string): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + SLICE_LENGTH;
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield text.slice(start, end);
  }
}

/** The server exited with code 0, as some do when they are idle. */
export class CleanExit extends PlugyardError {}

function crashOf(server: PluginProcess, exit: ProcessExit): PlugyardError {
  const stderr = server.stderrTail().trim();
  const message = `The plugin ${exit.description}.${stderr && ` Its stderr ends:\n${stderr}`}`;
  return new (exit.code === 0 ? CleanExit : PlugyardError)('PLUGIN_CRASHED', message, {
    hint: 'Its own output, above, may name the cause. If that is no setting or grant, tell its author.',
  });
}
