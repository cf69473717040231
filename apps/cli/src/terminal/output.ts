import { fstatSync, writeSync } from 'node:fs';

/** What a pipe takes before its reader has read anything. A direct write of more could block, and with it Ctrl-C. */
const PIPE_BYTES = 16 * 1024;

/**
 * Standard output or error. Node loads its stream and socket code when `process.stdout` is first touched, which is a
 * tenth of a short command's time, so a little text for a pipe or a file is written directly. Use `stream` in place of
 * `process.stdout` and `process.stderr`, or text may come out of order.
 */
export class Output {
  readonly #fd: number;
  readonly #open: () => NodeJS.WriteStream;
  readonly #isDevice: boolean;
  #stream: NodeJS.WriteStream | undefined;
  #room = PIPE_BYTES;

  constructor(fd: number, open: () => NodeJS.WriteStream) {
    this.#fd = fd;
    this.#open = open;
    this.#isDevice = fstatSync(fd).isCharacterDevice();
  }

  get stream(): NodeJS.WriteStream {
    return (this.#stream ??= this.#open());
  }

  get isTerminal(): boolean {
    return this.#isDevice && Boolean(this.stream.isTTY);
  }

  /** The width of a terminal. Anything else has none. */
  get columns(): number | undefined {
    return (this.isTerminal && this.stream.columns) || undefined;
  }

  write(text: string): void {
    const bytes = Buffer.from(text);
    const written = this.#stream || this.#isDevice || bytes.length > this.#room ? 0 : this.#writeDirectly(bytes);
    this.#room -= written;
    if (written < bytes.length) this.stream.write(bytes.subarray(written));
  }

  #writeDirectly(bytes: Buffer): number {
    try {
      return writeSync(this.#fd, bytes);
    } catch {
      // The stream waits for a full pipe, and reports any other cause.
      return 0;
    }
  }
}

// A reader that closes the pipe early, such as `head`, is not an error.
export const stdout: Output = new Output(1, () =>
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  }),
);

// The daemon's log may be a file on a full disk, and the daemon must outlive that.
export const stderr: Output = new Output(2, () => process.stderr.on('error', () => {}));
