import type { Readable, Writable } from 'node:stream';

/** Starts the processes of one plugin, under that plugin's confinement. */
export interface Sandbox {
  /** Rejects with `COMMAND_NOT_FOUND`, `SANDBOX_UNAVAILABLE` or `START_FAILED`. */
  spawn(spec: ProcessSpec): Promise<PluginProcess>;
  /** What the plugin may touch, for a runtime that confines a thread itself. */
  readonly access: FolderAccess;
  readonly memoryLimitMb: number;
  /** Child processes are confined too, so a runtime need not forbid them. */
  readonly holdsChildren?: boolean;
}

export interface FolderAccess {
  read: readonly string[];
  write: readonly string[];
}

export interface ProcessSpec {
  /** An absolute path, or a name to find on the PATH of `env`. No shell is involved. */
  command: string;
  args: readonly string[];
  cwd: string;
  /** Complete: nothing of the host's is added. */
  env: Record<string, string>;
  /** What this one process needs beyond the sandbox's own `access`, such as a call's output folder. */
  access?: Partial<FolderAccess>;
  /** Opens a two-way pipe as descriptor 3. */
  channel?: boolean;
  /** Gets each line of stderr, cut to a bounded length. An ellipsis marks the cut. */
  onStderr?: (line: string) => void;
  /** Is called while a jail sets itself up, so that the caller can load what it needs next. Never without a jail. */
  whileStarting?: () => void;
  /** Is told when the sandbox slows this process. Default: the sandbox's own listener. */
  onWarning?: (message: string) => void;
}

export interface PluginProcess {
  /** A write after the process has gone is dropped, and raises no error. */
  readonly stdin: Writable;
  /** Nothing is lost before the first reader attaches. It ends once the whole tree has. */
  readonly stdout: Readable;
  readonly channel?: Readable & Writable;
  /** Resolves when the process has exited, whatever it started has been ended, and stderr is read. Never rejects. */
  readonly exited: Promise<ProcessExit>;
  /** The last few kilobytes of stderr, after an ellipsis if there was more. */
  stderrTail(): string;
  /** Closes stdin, then signals the whole tree, and kills it after `graceMs`; 0 kills at once. Safe to repeat. */
  stop(graceMs?: number): Promise<ProcessExit>;
}

export interface ProcessExit {
  code: number | null;
  signal: string | null;
  /** Completes "The plugin …", as in `exited with code 1` or `went over its 2048 MB of memory`. */
  description: string;
}
