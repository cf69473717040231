import type { JsonObject } from './json.js';

// What an MCP server says and offers, in MCP's own shapes.

/** What MCP lets a server attach to a block, or to anything that it lists. */
export interface Annotated {
  annotations?: JsonObject;
  _meta?: JsonObject;
}

/** How a tool, a prompt or a resource is shown to a person. */
export interface Described extends Annotated {
  title?: string;
  description?: string;
  icons?: JsonObject[];
}

export interface TextBlock extends Annotated {
  type: 'text';
  text: string;
}

export interface MediaBlock extends Annotated {
  type: 'image' | 'audio';
  mimeType: string;
  /** Base64. */
  data: string;
}

export interface EmbeddedResource extends Annotated {
  type: 'resource';
  resource: ResourceContents;
}

export interface ResourceLink extends OfferedResource {
  type: 'resource_link';
}

export type ContentBlock = TextBlock | MediaBlock | EmbeddedResource | ResourceLink;

/** It has `text`, or else `blob`, which is base64. */
export interface ResourceContents {
  uri: string;
  mimeType?: string;
  text?: string;
  blob?: string;
  _meta?: JsonObject;
}

export interface OfferedResource extends Described {
  uri: string;
  name: string;
  mimeType?: string;
  size?: number;
}

export interface OfferedTemplate extends Described {
  /** RFC 6570. */
  uriTemplate: string;
  name: string;
  mimeType?: string;
}

export interface OfferedPrompt extends Described {
  name: string;
  arguments?: { name: string; title?: string; description?: string; required?: boolean }[];
}

/** What a server offers besides its tools. */
export interface OfferedContent {
  /** For the model: how to use the server. */
  instructions?: string;
  prompts: OfferedPrompt[];
  resources: OfferedResource[];
  templates: OfferedTemplate[];
}

export interface PromptResult {
  description?: string;
  messages: { role: 'user' | 'assistant'; content: ContentBlock }[];
  _meta?: JsonObject;
}

export interface ResourceResult {
  contents: ResourceContents[];
  _meta?: JsonObject;
}

/** An argument of a prompt or of a resource template, as far as it has been typed. */
export interface CompletionRequest {
  ref: { type: 'ref/prompt'; name: string } | { type: 'ref/resource'; uri: string };
  argument: { name: string; value: string };
  context?: { arguments?: Record<string, string> };
}

export interface Completion {
  values: string[];
  total?: number;
  hasMore?: boolean;
}

/** Followed by an asset's id, it is the address of that asset in a link. */
export const ASSET_URI_PREFIX = 'plugyard://assets/';
