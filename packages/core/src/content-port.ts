import type { Completion, CompletionRequest, OfferedContent, PromptResult, ResourceResult } from './content.js';
import type { Caller } from './tools.js';

/** What one instance offers besides its tools, under its server's own names and addresses. */
export interface InstanceContent extends OfferedContent {
  instance: string;
  /** What comes before `__` in the names of its tools. */
  prefix: string;
}

/** The prompts and resources of a host's MCP servers. Its methods reject with a `PlugyardError`. */
export interface Content {
  /** Only the instances that offer something, or have instructions. */
  list(caller?: Caller): Promise<InstanceContent[]>;
  getPrompt(instance: string, name: string, args?: Record<string, string>, caller?: Caller): Promise<PromptResult>;
  /** Any address that the server knows, whether it is listed, fits a template or came as a link in a result. */
  readResource(instance: string, uri: string, caller?: Caller): Promise<ResourceResult>;
  complete(instance: string, request: CompletionRequest, caller?: Caller): Promise<Completion>;
}

/**
 * Resolves once the server has been asked to report changes to the resource. From then until the caller's `signal`
 * fires, `onUpdate` gets the address of each change, which may be that of a part of it.
 */
export type WatchResource = (
  instance: string,
  uri: string,
  onUpdate: (uri: string) => void,
  caller: Caller & { signal: AbortSignal },
) => Promise<void>;
