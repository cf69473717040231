export interface LineSplitterOptions<Line = string> {
  maxBytes: number;
  onLine: (line: Line) => void;
  /**
   * Gets the first `maxBytes` of a longer line, as soon as it is known to be longer. The rest is dropped.
   * By default `onLine` gets them, with an ellipsis.
   */
  onOverflow?: (head: Buffer) => void;
}

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/**
 * Cuts a byte stream into lines, in linear time and bounded memory.
 * Unlike `readline`, it ends a line at a line feed only, and not at U+2028, which JSON may hold raw.
 */
export class ByteLineSplitter {
  readonly #options: Required<LineSplitterOptions<Buffer>>;
  #parts: Buffer[] = [];
  #size = 0;

  constructor(options: Required<LineSplitterOptions<Buffer>>) {
    this.#options = options;
  }

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      this.#append(chunk.subarray(start, end));
      this.#finishLine();
      start = end + 1;
    }
    if (start < chunk.length) this.#append(chunk.subarray(start));
  }

  /** Delivers a last line that has no line feed. */
  end(): void {
    if (this.#size > 0) this.#finishLine();
  }

  #append(part: Buffer): void {
    const { maxBytes, onOverflow } = this.#options;
    if (this.#size > maxBytes) return;
    this.#size += part.length;
    this.#parts.push(part);
    if (this.#size > maxBytes) onOverflow(Buffer.concat(this.#parts.splice(0), maxBytes));
  }

  #finishLine(): void {
    const parts = this.#parts;
    const size = this.#size;
    this.#parts = [];
    this.#size = 0;
    if (size > this.#options.maxBytes) return;
    const line = parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts, size);
    this.#options.onLine(line[size - 1] === CARRIAGE_RETURN ? line.subarray(0, -1) : line);
  }
}

/** The same, for lines of UTF-8. */
export class LineSplitter extends ByteLineSplitter {
  constructor({ maxBytes, onLine, onOverflow = (head) => onLine(`${head.toString()}…`) }: LineSplitterOptions) {
    super({ maxBytes, onLine: (line) => onLine(line.toString()), onOverflow });
  }
}
