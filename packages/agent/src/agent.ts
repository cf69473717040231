import {
  type Agent,
  type Asset,
  type Attachment,
  type Clock,
  type Content,
  type ModelAnswer,
  type RecordStore,
  systemClock,
  type ImageQuestion,
  type Tools,
} from '@plugyard/core';
import { ToolIndex } from '@plugyard/tool-search';
import { History } from './history.js';
import { lookAt } from './look-at.js';
import type { Provider } from './provider.js';
import { Quirks } from './quirks.js';
import { transcribe } from './transcribe.js';
import { TurnRun } from './turn.js';

export interface AgentOptions {
  tools: Tools;
  /** Gives the instructions of the MCP servers that a caller may use. A host's `content` is one. */
  content?: Pick<Content, 'list'>;
  /** Holds the history of each chat. */
  records: RecordStore;
  /** Asked at each use, so that a new key needs no restart. The first one answers chats. */
  providers(): Provider[] | Promise<Provider[]>;
  /** Added to the system prompt of every turn. */
  instructions?(): string | Promise<string>;
  /**
   * Stores a file as an asset of the caller with that id. With it, tools can take the user's attachments, and the model
   * can send the user a tool's image.
   */
  keepFile?(file: Attachment, createdBy: string | undefined): Promise<Asset>;
  /** How many times one turn may ask the model. Default: 25. */
  maxSteps?: number;
  clock?: Pick<Clock, 'now'>;
}

export interface ModelAgent extends Required<Agent> {
  /**
   * Speech to text, on the `openai` provider. `model` is a channel's own choice, which overrides the provider's.
   * Rejects with a `PlugyardError` that is worded for the owner.
   */
  transcribe(audio: Attachment, signal?: AbortSignal, model?: string): Promise<string>;
  /** Asks each provider in turn about one image. `null` when none of them answers. */
  lookAt(request: ImageQuestion, signal: AbortSignal): Promise<ModelAnswer | null>;
}

export function createAgent(options: AgentOptions): ModelAgent {
  const history = new History(options.records);
  const deps = { options, history, quirks: new Quirks(options.clock ?? systemClock), index: new ToolIndex() };
  return {
    runTurn: (turn) => new TurnRun(turn, deps).run(),
    reset: (chatId) => history.clear(chatId),
    transcribe: async (...args) => transcribe(await options.providers(), ...args),
    lookAt: async (request, signal) => lookAt(await options.providers(), request, signal),
  };
}
