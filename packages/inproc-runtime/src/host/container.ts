import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import {
  hasSystemCode,
  type Launch,
  LineSplitter,
  type LogLevel,
  lazy,
  messageOf,
  PlugyardError,
} from '@plugyard/core';
import { guestUrl } from '../bundled-files.js';
import { MAX_LOG_LENGTH, MAX_MESSAGE_BYTES } from '../wire/protocol.js';
import { effectiveIsolation, FLAGS_IN_A_JAIL, guestEnvironment, permissionFlags } from './confinement.js';
import { HEAP_HEADROOM, watchBursts } from './thread-memory.js';

/** The thread or process that a guest runs in. */
export interface Container {
  send(text: string): void;
  /** What has been sent and not read, where that can be seen. */
  unreadBytes(): number;
  /** Starts the delivery of the guest's messages. One that is too long or is not text arrives as `undefined`. */
  listen(onText: (text: string | undefined) => void): void;
  kill(): void;
  /** Resolves when nothing of it is left, with words that complete "The plugin …". Never rejects. */
  readonly exited: Promise<string>;
}

type Log = (level: LogLevel, line: string) => void;

interface Start {
  guestPath: string;
  tempDir: string;
  flags: string[];
  env: Launch['env'];
}

export async function openContainer(launch: Launch, log: Log): Promise<Container> {
  const guestPath = fileURLToPath(guestUrl);
  const tempDir = await mkdtemp(join(launch.scratchDir, 'tmp-'));
  const { read, write } = launch.sandbox.access;
  const flags = permissionFlags({ read: [guestPath, ...read], write: [tempDir, ...write] });
  const start = { guestPath, tempDir, flags, env: guestEnvironment(launch.env, tempDir) };
  const isThread = effectiveIsolation(launch.isolation) === 'thread';
  return isThread ? openThread(launch, start) : openProcess(launch, start, log);
}

export function overMemory(limitMb: number): string {
  return `went over its ${limitMb} MB of memory`;
}

function openThread({ sandbox: { memoryLimitMb } }: Launch, { guestPath, flags, env }: Start): Container {
  const worker = new Worker(guestPath, {
    env,
    // Node 24 lets a program read its own entry, and takes a thread's entry to be the working directory. With
    // `--eval`, which a thread does not run, it assumes no entry.
    execArgv: [...flags, '--eval=0'],
    resourceLimits: { maxOldGenerationSizeMb: memoryLimitMb * HEAP_HEADROOM },
    // The guest sends its output as messages. These only keep Node's own streams apart from the host's.
    stdout: true,
    stderr: true,
  });

  let cause: string | undefined;
  watchBursts(worker, memoryLimitMb, (burstLimitMb) => {
    cause ??= `took over ${burstLimitMb} MB of memory while blocking its event loop`;
    void worker.terminate();
  });
  worker.on('error', (error) => {
    cause ??= hasSystemCode(error, 'ERR_WORKER_OUT_OF_MEMORY')
      ? overMemory(memoryLimitMb)
      : `failed: ${messageOf(error)}`;
  });
  return {
    send: (text) => worker.postMessage(text),
    unreadBytes: () => 0,
    listen(onText) {
      worker.on('message', (text) =>
        onText(typeof text === 'string' && text.length <= MAX_MESSAGE_BYTES ? text : undefined),
      );
    },
    kill: lazy(() => void worker.terminate()),
    exited: new Promise((resolve) => worker.once('exit', (code) => resolve(cause ?? `exited with code ${code}`))),
  };
}

async function openProcess({ sandbox, packageDir }: Launch, start: Start, log: Log): Promise<Container> {
  const child = await sandbox.spawn({
    command: process.execPath,
    args: [
      ...start.flags,
      ...(sandbox.holdsChildren ? FLAGS_IN_A_JAIL : []),
      `--max-old-space-size=${sandbox.memoryLimitMb}`,
      start.guestPath,
    ],
    cwd: packageDir,
    env: start.env,
    access: { read: [start.guestPath], write: [start.tempDir] },
    channel: true,
    onStderr: (line) => log('warn', line),
  });
  const { channel } = child;
  if (!channel) throw new PlugyardError('INTERNAL', 'The sandbox opened no channel.');
  const output = new LineSplitter({ maxBytes: MAX_LOG_LENGTH, onLine: (line) => log('info', line) });
  child.stdout.on('data', (chunk: Buffer) => output.push(chunk)).on('end', () => output.end());
  // A broken pipe means that the process has ended, and `exited` says why.
  channel.on('error', () => {});

  return {
    send: (text) => channel.write(`${text}\n`),
    unreadBytes: () => channel.writableLength,
    listen(onText) {
      const lines = new LineSplitter({
        maxBytes: MAX_MESSAGE_BYTES,
        onLine: onText,
        onOverflow: () => onText(undefined),
      });
      channel.on('data', (chunk: Buffer) => lines.push(chunk));
    },
    kill: () => void child.stop(0),
    exited: child.exited.then(({ description }) =>
      child.stderrTail().includes('heap out of memory') ? overMemory(sandbox.memoryLimitMb) : description,
    ),
  };
}
