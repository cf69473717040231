import {
  type Asset,
  type Attachment,
  type Caller,
  restoreNumbers,
  textWithData,
  type Tool,
  type ToolResult,
  type Tools,
  truncate,
  type Turn,
} from '@plugyard/core';

const MAX_RESULT_LENGTH = 100_000;

/** The tools as one turn's model gets them: one call at a time, and results as text, with the rest set aside. */
export class TurnTools implements Tools {
  readonly assets: Asset[] = [];
  /** The names of the tools that have been called. */
  readonly called = new Set<string>();
  readonly #tools: Tools;
  readonly #turn: Turn;
  readonly #images: Attachment[] = [];
  #offered: Tool[] = [];
  #last: Promise<unknown> = Promise.resolve();

  constructor(tools: Tools, turn: Turn) {
    this.#tools = tools;
    this.#turn = turn;
  }

  async list(caller?: Caller): Promise<Tool[]> {
    this.#offered = await this.#tools.list(caller);
    return this.#offered;
  }

  /** A model may ask for a click and a keystroke together, and the owner answers one approval at a time. */
  call(name: string, input?: unknown, caller?: Caller): Promise<ToolResult> {
    const result = this.#last.then(() => this.#call(name, input, caller));
    this.#last = result.catch(() => {});
    return result;
  }

  /** Resolves when no call is running. */
  async idle(): Promise<void> {
    await this.#last;
  }

  /** The images of the results since this was last called. */
  takeImages(): Attachment[] {
    return this.#images.splice(0);
  }

  async #call(name: string, input: unknown, caller: Caller | undefined): Promise<ToolResult> {
    this.#turn.signal.throwIfAborted();
    const tool = this.#offered.find((offered) => offered.name === name);
    if (tool) this.#turn.onEvent?.({ type: 'tool', tool });
    this.called.add(name);
    const result = await this.#tools.call(name, restoreNumbers(input), caller);
    if (!result.ok) return result;
    this.assets.push(...(result.assets ?? []));
    for (const { mimeType, data } of result.images ?? []) {
      this.#images.push({ name: `An image from ${name}`, mimeType, bytes: Buffer.from(data, 'base64') });
    }
    return { ok: true, text: truncate(textWithData(result), MAX_RESULT_LENGTH), masked: result.masked };
  }
}
