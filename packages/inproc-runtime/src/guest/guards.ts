// Node's permission flags cover paths, child processes, threads, addons and the inspector. These cover the other ways
// in which a thread, or a process without a jail, shares the host's own state.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { Writable } from 'node:stream';
import v8 from 'node:v8';
import { LineSplitter, type LogLevel, lazy } from '@plugyard/core';
import { MAX_LOG_LENGTH } from '../wire/protocol.js';

const LINE_FEED = 0x0a;

type Call = (...args: unknown[]) => unknown;

/** Sends `console` and the standard streams to the log. Unlike Node's own, these never queue up what is written. */
export function captureOutput(log: (level: LogLevel, line: string) => void): void {
  const capture = (name: string, fd: number, level: LogLevel): void => {
    const get = lazy(() => {
      const lines = new LineSplitter({ maxBytes: MAX_LOG_LENGTH, onLine: (line) => log(level, line) });
      const endLine = (): void => lines.end();
      const write = (chunk: Buffer, _encoding: string, done: () => void): void => {
        lines.push(chunk);
        if (chunk.at(-1) !== LINE_FEED) process.nextTick(endLine);
        done();
      };
      return Object.assign(new Writable({ write }), { fd });
    });
    Object.defineProperty(process, name, { get });
  };
  capture('stdout', 1, 'info');
  capture('stderr', 2, 'warn');
}

export function removeProcessControls(): void {
  // A report lists the environment of the whole process.
  Object.defineProperty(process, 'report', { value: undefined });
  // Signal 0 only asks whether a process exists, as lock files do.
  intercept(process, '_kill', (kill, args) => (args[1] === 0 ? kill(...args) : refuse('process.kill')));
  intercept(process, '_debugProcess', () => refuse('process._debugProcess'));
  intercept(os, 'setPriority', () => refuse('os.setPriority'));
  intercept(v8, 'setFlagsFromString', () => refuse('v8.setFlagsFromString'));
  syncBuiltinESMExports();
}

/** A thread shares the host's open files, and the permission flags do not look at descriptors. */
export function hideHostDescriptors(): void {
  const own = trackOwnDescriptors();
  for (const name of Object.keys(fs).filter((key) => TAKES_DESCRIPTOR.test(key))) {
    intercept(fs, name, (call, args) => {
      const [fd] = args;
      if (typeof fd !== 'number') return call(...args);
      if ((fd === 1 || fd === 2) && /^(write|writeSync|writeFileSync)$/.test(name)) return print(fd, args);
      if (!own.has(fd)) refuse(`File descriptor ${fd}`, 'EBADF');
      if (name.startsWith('close')) own.delete(fd);
      return call(...args);
    });
  }
  syncBuiltinESMExports();
}

const TAKES_DESCRIPTOR = /^(close|f[a-z]+|truncate|(read|write)v?|(read|write|append)File)(Sync)?$/;

function trackOwnDescriptors(): Set<unknown> {
  const own = new Set<unknown>();
  intercept(fs, 'openSync', (open, args) => {
    const fd = open(...args);
    own.add(fd);
    return fd;
  });
  intercept(fs, 'open', (open, args) => {
    const done = args.pop() as Call;
    return open(...args, (error: unknown, fd: unknown) => {
      if (!error) own.add(fd);
      done(error, fd);
    });
  });
  intercept(fs.promises, 'open', async (open, args) => {
    const handle = (await open(...args)) as NodeJS.EventEmitter & { fd: number };
    const { fd } = handle;
    own.add(fd);
    return handle.once('close', () => own.delete(fd));
  });
  return own;
}

/** Loggers such as pino write to descriptor 1, which is the host's own output. */
function print(fd: 1 | 2, args: unknown[]): number {
  const data = args[1] as string | Uint8Array;
  const size = Buffer.byteLength(data);
  const done = args.at(-1);
  (fd === 1 ? process.stdout : process.stderr).write(data);
  if (typeof done === 'function') process.nextTick(done, null, size, data);
  return size;
}

/** Through a proxy, the function keeps its name and what `util.promisify` looks for. */
function intercept(owner: object, name: string, around: (original: Call, args: unknown[]) => unknown): void {
  const original: Call | undefined = Reflect.get(owner, name);
  if (original) Reflect.set(owner, name, new Proxy(original, { apply: (_, __, args) => around(original, args) }));
}

function refuse(what: string, code = 'ERR_ACCESS_DENIED'): never {
  throw Object.assign(new Error(`${what} is not available to a plugin.`), { code });
}
