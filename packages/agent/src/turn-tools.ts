import {
  type Asset,
  type Attachment,
  type Caller,
  failure,
  isJsonObject,
  messageOf,
  paragraphs,
  restoreNumbers,
  resultText,
  success,
  type Tool,
  type ToolResult,
  type Tools,
  toFailure,
  truncate,
  type Turn,
} from '@plugyard/core';
import type { AgentOptions } from './agent.js';
import { filesIn, toFile, withImageNumbers } from './result-blocks.js';

const MAX_RESULT_LENGTH = 100_000;

/** An image goes to the chat only when the model says so, since most, such as screenshots, are for the model alone. */
const SEND_IMAGE: Tool = {
  name: 'send_image',
  instance: 'plugyard',
  localName: 'send_image',
  description:
    'Send the user an image that a tool returned in this turn. They see no such image otherwise. ' +
    'Send what they asked for, such as a chart. Never send a screenshot unless they asked to see it.',
  inputSchema: {
    type: 'object',
    properties: { image: { type: 'integer', description: 'Its number. By default the latest.' } },
  },
  readOnly: true,
  effects: 'none',
};

/** The tools as one turn's model gets them: one call at a time, and results as text, with the rest set aside. */
export class TurnTools implements Tools {
  readonly assets: Asset[] = [];
  /** The names of the tools that have been called. */
  readonly called = new Set<string>();
  readonly #options: AgentOptions;
  readonly #turn: Turn;
  readonly #images: Attachment[] = [];
  readonly #sent = new Set<Attachment>();
  #takenImages = 0;
  #offered: Tool[] = [];
  #last: Promise<unknown> = Promise.resolve();

  /** `send_image`, once there is an image to send. */
  readonly own: Tools = {
    list: async () => (this.#options.keepFile && this.#images.length > 0 ? [SEND_IMAGE] : []),
    call: (_name, input) => this.inOrder(() => this.#sendImage(input).catch(toFailure)),
  };

  constructor(options: AgentOptions, turn: Turn) {
    this.#options = options;
    this.#turn = turn;
  }

  async list(caller?: Caller): Promise<Tool[]> {
    this.#offered = await this.#options.tools.list(caller);
    return this.#offered;
  }

  offers(instance: string): boolean {
    return this.#offered.some((tool) => tool.instance === instance);
  }

  async call(name: string, input?: unknown, caller?: Caller): Promise<ToolResult> {
    this.#turn.signal.throwIfAborted();
    const tool = this.#offered.find((offered) => offered.name === name);
    if (tool) this.#turn.onEvent?.({ type: 'tool', tool });
    this.called.add(name);
    const result = await this.#options.tools.call(name, input, caller);
    if (!result.ok) return result;
    this.assets.push(...(result.assets ?? []));
    const text = withImageNumbers(result, this.#images.length);
    const stem = tool?.localName ?? 'file';
    for (const image of result.images ?? []) this.#images.push(toFile(`${stem}-${this.#images.length + 1}`, image));
    const notes = await Promise.all(filesIn(result, stem).map((file) => this.#passOn(file)));
    return success(paragraphs(truncate(resultText({ ...result, text }), MAX_RESULT_LENGTH), ...notes));
  }

  /** `tools`, which wraps these, with exact numbers in its input and its calls in the order that the model made them. */
  ordered(tools: Tools): Tools {
    return {
      list: (caller) => tools.list(caller),
      call: (name, input, caller) => this.inOrder(() => tools.call(name, restoreNumbers(input), caller)),
    };
  }

  /** A model may ask for a click and a keystroke together, and the owner answers one approval at a time. */
  inOrder<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  /** The images of the results since this was last called, and what to tell the model of them. */
  takeImages(): { caption: string; images: Attachment[] } {
    const images = this.#images.slice(this.#takenImages);
    const numbers = images.map((image) => `image ${++this.#takenImages} (${image.name})`).join(', ');
    const sending = this.#options.keepFile ? ` unless you call ${SEND_IMAGE.name}` : '';
    const caption = `The tool results above came with ${numbers}. This is not from the user, who sees no such image${sending}.`;
    return { caption, images };
  }

  /** A file that the model cannot read goes to the user. The tool has run, so a failure here is only a note. */
  async #passOn(file: Attachment): Promise<string | undefined> {
    try {
      const asset = await this.#options.keepFile?.(file, this.#turn.caller?.id);
      if (asset) this.assets.push(asset);
      return asset && `[${file.name} will be sent with your answer. Its asset id is ${asset.id}.]`;
    } catch (error) {
      return `[${file.name} could not be stored: ${messageOf(error)}]`;
    }
  }

  async #sendImage(input: unknown): Promise<ToolResult> {
    const count = this.#images.length;
    const image = this.#images[Number((isJsonObject(input) ? input.image : undefined) ?? count) - 1];
    if (!image) return failure('NOT_FOUND', `The images of this turn have the numbers 1 to ${count}.`);
    if (this.#sent.has(image)) return success(`${image.name} is already part of your answer.`);
    const asset = await this.#options.keepFile?.(image, this.#turn.caller?.id);
    if (!asset) return failure('NOT_ALLOWED', 'This chat takes no images.');
    this.#sent.add(image);
    this.assets.push(asset);
    return success(`${image.name} will be sent with your answer. Its asset id is ${asset.id}.`);
  }
}
