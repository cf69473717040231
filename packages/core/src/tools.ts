import type { CallContext } from './call-context.js';
import type { ContentBlock } from './content.js';
import { type ErrorCode, type ErrorInfo, PlugyardError, toErrorInfo } from './errors.js';
import type { Json, JsonObject } from './json.js';
import type { Effects, ToolDeclaration } from './plugin.js';
import type { Asker } from './questions.js';
import type { Remedy } from './remedy.js';
import type { CallerTrace } from './trace.js';

/** A tool as callers see it. */
export interface Tool {
  /** `ID__name`, valid for every model provider: 1 to 64 of `A-Za-z0-9_-`. */
  name: string;
  /** The id of the instance that serves it, which for a plugin's first instance is the plugin's own. */
  instance: string;
  /** Its name within the plugin. */
  localName: string;
  label?: string;
  description: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  /** The server's own hints, unchecked. Only `readOnly` and `effects` decide whether a call needs approval. */
  annotations?: JsonObject;
  icons?: JsonObject[];
  _meta?: JsonObject;
  readOnly: boolean;
  effects: Effects;
  node?: ToolDeclaration['node'];
}

export interface ToolImage {
  mimeType: string;
  /** Base64. */
  data: string;
}

/** A file in the media library. */
export interface Asset {
  id: string;
  name: string;
  mimeType: string;
  size: number;
  /** `owner`, or the name of the tool that made it. */
  origin: string;
  /** The `id` of the caller that uploaded it, or whose call made it. */
  createdBy?: string;
  createdAt: string;
}

export interface ToolSuccess {
  ok: true;
  /** What a model reads. */
  text: string;
  /** A script's `output`, an in-process tool's object, or MCP structured content. */
  data?: Json;
  /** For the model, with this one result. They belong in no log and no history. */
  images?: ToolImage[];
  /** The whole result as MCP blocks, in order and never cut. Absent if that is just `text`. */
  content?: ContentBlock[];
  _meta?: JsonObject;
  /** Present if `content` or `_meta` may hold addresses: the instance whose server can read them. */
  instance?: string;
  assets?: Asset[];
  /** Present if masking has changed `text` or `data`. A failure says so in its hint. */
  masked?: Masking;
  /** Something that the plugin could not reach in this call. Many tools report a failure as ordinary text. */
  refusal?: Notice;
}

/** The host's remark on a result. */
export interface Notice {
  /** Show it beside the result, to a person or a model. */
  message: string;
  remedy?: Remedy;
}

export function noticesOf({ masked, refusal }: ToolSuccess): Notice[] {
  return [masked, refusal].filter((notice) => notice !== undefined);
}

export interface Masking extends Notice {
  /** The names of the secrets that were replaced. */
  settings: string[];
}

export interface ToolFailure {
  ok: false;
  error: ErrorInfo;
  /** What an MCP server sent with its error. `content` is absent if that is just the message. */
  content?: ContentBlock[];
  data?: Json;
  _meta?: JsonObject;
  instance?: string;
  /** Present if the server answered with a JSON-RPC error, whose own `data` is then in `data`. */
  rpcCode?: number;
  assets?: Asset[];
}

export type ToolResult = ToolSuccess | ToolFailure;

export function failure(code: ErrorCode, message: string, hint?: string): ToolFailure {
  return { ok: false, error: { code, message, ...(hint && { hint }) } };
}

export function toFailure(error: unknown): ToolFailure {
  return { ok: false, error: toErrorInfo(error) };
}

/** The result of a tool that gave back a plain value. */
export function success(value: Json | undefined): ToolSuccess {
  if (value === undefined || value === null) return { ok: true, text: 'Done.' };
  if (typeof value === 'string') return { ok: true, text: value };
  return { ok: true, text: JSON.stringify(value, null, 2), data: value };
}

export interface Progress {
  /** From 0 to 1, when the total is known. */
  fraction?: number;
  message?: string;
}

export interface Caller {
  /** An `owner`'s call is its own approval. An `agent` needs approval, and sees only tools that are switched on. */
  role: 'owner' | 'agent';
  /** For the log and the approval prompt: `cli`, a client's name, a chat. */
  name?: string;
  /** The agent is answering the owner, and not a member of a chat. */
  forOwner?: boolean;
  /**
   * A lasting identity, such as a token or a chat. Each has its own quota in the call log, so that none can push out
   * another's records. Callers without one share the quota of their role.
   */
  id?: string;
  /** It may use only the assets that were created under its `id`. */
  ownAssetsOnly?: boolean;
  /** Plan mode: only read-only tools exist. */
  readOnly?: boolean;
  /** Only these instances' tools exist. */
  instances?: readonly string[];
  /**
   * For a caller that passes results on to other tools, as a workflow does. A long number in `data` is then an
   * `ExactNumber`, and not a string of its digits. In its input, one becomes that string where the tool cannot take it.
   */
  exactNumbers?: boolean;
  /** The binary blocks of a result become assets, and its `content` has links in their place. */
  binaryAsAssets?: boolean;
  /** For a client that stays connected: the servers that it has used are not stopped as idle meanwhile. */
  presence?: ClientPresence;
  /** Asked in place of the host's own. */
  approver?: Approver;
  /**
   * For a caller that gives up on slow calls. After this long without an approval, the call fails with
   * `APPROVAL_PENDING`. The owner is still asked, and the answer applies when the caller repeats the call.
   */
  approvalPatienceMs?: number;
  trace?: CallerTrace;
  /** Reaches the owner with a question that this call raises, such as about a new host. Give it to no one else. */
  asker?: Asker;
  /** Without it, a server's forms go to the owner, and its other questions are refused. */
  context?: CallContext;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** One connection of a client. Give the same object with each of its calls. */
export interface ClientPresence {
  isConnected(): boolean;
}

/** Gives `asset` back, or throws `NOT_ALLOWED` if the caller may neither read it nor pass it to a tool. */
export function usableAsset(asset: Asset, { id, ownAssetsOnly }: Caller): Asset {
  if (!ownAssetsOnly || (id !== undefined && asset.createdBy === id)) return asset;
  throw new PlugyardError('NOT_ALLOWED', `This client did not upload ${asset.id}, and none of its calls made it.`, {
    hint: 'It may use only its own assets. Upload the file, and use the new id.',
  });
}

export interface Tools {
  list(caller?: Caller): Promise<Tool[]>;
  /** Never rejects: whatever goes wrong is a `ToolFailure`. */
  call(name: string, input?: unknown, caller?: Caller): Promise<ToolResult>;
}

/** A call that has passed every check and has just been sent to its plugin. */
export interface SentCall {
  /** The tool's name within the plugin. */
  tool: string;
  caller: Caller;
  /** The plugin's own result, before masking. Never rejects. */
  result: Promise<ToolResult>;
}

export interface ApprovalRequest {
  tool: Tool;
  /** Checked against the tool's schema, with secrets masked. */
  input: JsonObject;
  caller?: string;
}

export type ApprovalDecision = 'once' | 'always' | 'deny';

export interface ApprovalAnswer {
  decision: ApprovalDecision;
  /** Who answered, for the call log: `cli`, `page`, a channel, a client. */
  by: string;
}

/** Why an approver's signal fired, if the request was decided. It tells those who were asked in parallel the outcome. */
export class ApprovalDecided extends Error {
  readonly decision: ApprovalDecision;

  constructor(decision: ApprovalDecision) {
    super('The approval has been answered.');
    this.decision = decision;
  }
}

export interface Approver {
  /** `signal` fires when an answer is no longer wanted. A rejection counts as `deny`. */
  ask(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalDecision | ApprovalAnswer>;
}

/** Attributes a bare decision to `by`. An answer that already names someone is left as it is. */
export function toAnswer(given: ApprovalDecision | ApprovalAnswer, by: string): ApprovalAnswer {
  return typeof given === 'string' ? { decision: given, by } : given;
}
