import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LocalServer } from '@plugyard/client-configs/clients';
import {
  type Asker,
  askLineByLine,
  type HostServices,
  lazy,
  PlugyardError,
  type Progress,
  toErrorInfo,
} from '@plugyard/core';
import type { Host, HostOptions } from '@plugyard/host';
import { type Api, connect, type DaemonAddress, findDaemon } from '@plugyard/host-daemon/client';
import { hintWithCommand } from '@plugyard/host-daemon/remedies';
import { type Output, stderr, stdout } from './terminal/output.js';
import { printable, safeJson } from './terminal/printable.js';
import { ProgressLine } from './terminal/progress-line.js';
import { errorView } from './views/error.js';

const loadLocal = lazy(() => import('@plugyard/host-daemon/local'));

/** The command line itself was wrong, which has an exit code of its own. */
export class UsageError extends PlugyardError {
  constructor(message: string, hint?: string) {
    super('INPUT_INVALID', message, { hint });
  }
}

/** One run of the CLI: its host, opened when first needed, and its terminal. */
export class Session {
  readonly #interrupted = new AbortController();
  readonly #progress = new ProgressLine();
  #host: Promise<Host> | undefined;
  #api: Promise<Api> | undefined;
  #isJson = false;

  get isJson(): boolean {
    return this.#isJson;
  }

  /** Whether there is a person to ask. If not, nothing may prompt or wait. */
  get isInteractive(): boolean {
    return !this.#isJson && stdout.isTerminal && process.stdin.isTTY;
  }

  /** Whether plugins run in this process, and so end with it. */
  get isEmbedded(): boolean {
    return this.#host !== undefined;
  }

  get signal(): AbortSignal {
    return this.#interrupted.signal;
  }

  /** For work that takes a while: it ends on Ctrl-C, and shows its progress. */
  get watch(): { signal: AbortSignal; onProgress: (progress: Progress) => void } {
    return { signal: this.signal, onProgress: (progress) => this.#progress.show(progress) };
  }

  /** For a call: its questions come to this terminal, from a daemon too. */
  get asker(): Asker | undefined {
    return this.isInteractive ? askLineByLine(this.#askOwner) : undefined;
  }

  readonly #askOwner: NonNullable<HostServices['askOwner']> = async (question, signal) => {
    if (!this.isInteractive) return { status: 'unavailable' };
    this.#progress.clear();
    return (await import('./terminal/ask-owner.js')).askOwner(question, signal);
  };

  useJson(): void {
    this.#isJson = true;
  }

  interrupt(): void {
    this.#interrupted.abort();
  }

  /** The daemon, if one serves the home, and otherwise a host in this process. */
  host(): Promise<Api> {
    this.#api ??= findDaemon(hostOptions().home).then(async (daemon) => {
      if (daemon) return connect(daemon);
      const [{ localApi }, host] = await Promise.all([loadLocal(), this.embeddedHost()]);
      return localApi(host);
    });
    return this.#api;
  }

  /** For what must keep running between commands, such as a channel: the daemon, started if none is running. */
  async daemon(): Promise<Api> {
    const { home } = hostOptions();
    let address: DaemonAddress | undefined = await findDaemon(home);
    if (!address) {
      // A channel that this process has started would keep the daemon from running it.
      await this.close();
      this.#host = undefined;
      address = await (await import('./start-daemon.js')).startDetachedDaemon(home, this.signal);
      if (!this.#isJson)
        this.note(address.url, (url) => `Started the daemon at ${url}. To stop it, run: plugyard stop`);
    }
    this.#api = connect(address);
    return this.#api;
  }

  /** For the few operations that never go through a daemon. */
  embeddedHost(): Promise<Host> {
    this.#host ??= Promise.all([import('@plugyard/host'), loadLocal()]).then(
      async ([{ createHost }, { lookAtWith }]) => {
        const services: HostServices = {
          lookAt: lookAtWith(() => host),
          askOwner: this.#askOwner,
        };
        const host: Host = await createHost({ ...hostOptions(), services });
        host.subscribe((event) => event.type === 'error' && this.note(event.error, errorView), ['error']);
        return host;
      },
    );
    return this.#host;
  }

  /** The command's result: JSON, or what `view` makes of it. `view` gets its text safe for a terminal. */
  report<T>(value: T, view: (value: T) => string): void {
    if (this.#isJson) this.write(safeJson(value));
    else this.say(value, view);
  }

  /** A progress message, left out under `--json`. */
  say<T>(value: T, view: (value: T) => string): void {
    if (!this.#isJson) this.write(view(printable(value)));
  }

  /** A remark beside the result, on stderr. */
  note<T>(value: T, view: (value: T) => string): void {
    this.write(view(printable(value)), stderr);
  }

  fail(error: unknown): void {
    const info = toErrorInfo(error);
    if (this.#isJson) this.write(safeJson({ ok: false, error: hintWithCommand(info) }));
    else this.note(info, errorView);
    process.exitCode = 1;
  }

  /** Writes `text` as it is, and ends the line. */
  write(text: string, output: Output = stdout): void {
    this.#progress.clear();
    if (text) output.write(text.endsWith('\n') ? text : `${text}\n`);
  }

  async close(): Promise<void> {
    this.#progress.clear();
    await (await this.#host?.catch(() => undefined))?.close();
  }
}

export function hostOptions(): HostOptions {
  const { PLUGYARD_HOME, LC_ALL, LC_MESSAGES, LANG } = process.env;
  return {
    home: resolve(PLUGYARD_HOME || join(homedir(), '.plugyard')),
    locale: /^[a-z]{2,3}(_[A-Z]{2})?\b/.exec(LC_ALL || LC_MESSAGES || LANG || '')?.[0].replace('_', '-'),
    builtInCatalog: fileURLToPath(new URL('../examples', import.meta.url)),
  };
}

/** What starts this CLI on this home. With full paths, since an app that was not started from a shell has another PATH. */
export function ownProgram(): LocalServer {
  return {
    command: process.execPath,
    args: process.argv.slice(1, 2),
    ...(process.env.PLUGYARD_HOME && { env: { PLUGYARD_HOME: hostOptions().home } }),
  };
}
