import type {
  ApprovalAnswer,
  ApprovalRequest,
  Approver,
  Asset,
  Caller,
  Clock,
  Content,
  RecordStore,
  Remedy,
  SerializedTool,
  ServerNotice,
  Tools,
  WatchResource,
} from '@plugyard/core';

export interface GatewayOptions {
  host: GatewayHost;
  /**
   * Used in place of `host.tools.list`, whose schemas would have to be parsed and written again. A tool that has changed
   * must be a new object. `tools.listSerialized` of a `Host` is such a function.
   */
  listTools?: (caller: Caller | undefined) => Promise<SerializedTool[]>;
  /** The name and version that the server reports to clients. */
  serverInfo: { name: string; version: string };
  /** Combines the approver that asks an MCP client's user with other ways to answer. By default only that user is asked. */
  wrapApprover?: (approver: FormApprover) => Approver;
  /** Words an error's remedy for the model, which reads only text. By default remedies are left out. */
  describeRemedy?: (remedy: Remedy) => string;
  /** A pino logger fits. By default nothing is logged. */
  log?: Record<'warn' | 'error', (fields: object, message: string) => void>;
  clock?: Clock;
}

/** What the gateway serves. A `Host` of `@plugyard/host` is one. */
export interface GatewayHost {
  tools: Tools;
  /** Served as resources. */
  assets?: AssetReader;
  /** The instructions, prompts and resources of its MCP servers. */
  content?: Content;
  watchResource?: WatchResource;
  /** Where the gateway notes which tools it has checked, so that the next process lists them sooner. */
  records?(space: string): RecordStore;
  /** Calls `listener` with the events of these types, until the returned function is called. */
  subscribe?(listener: (event?: GatewayEvent) => void, types: ['changed', 'notice']): () => void;
}

/** One that has no `notice` means that the tools, the prompts or the resources may have changed. */
export interface GatewayEvent {
  type: string;
  instance?: string;
  notice?: ServerNotice;
}

export interface AssetReader {
  /** Newest first. */
  list(query: { before?: string; createdBy?: string; limit: number }): Promise<Asset[]>;
  /** Rejects with the code `NOT_FOUND` for an unknown id. */
  get(id: string): Promise<Asset>;
  read(id: string): Promise<AsyncIterable<Uint8Array>>;
}

/** A client that you have authenticated. The gateway remembers it by `id`, so call `disconnect` when its rights change. */
export interface GatewayClient {
  /** Sessions and pending calls belong to one id, and no other client can reach them. */
  id: string;
  /** What it may use, and its name in the call log. By default it is an agent that is named `id`. */
  caller?: Omit<Caller, 'signal' | 'onProgress' | 'presence' | 'context'>;
  /** You trust it to show approval forms to a person, so its answers count for its own calls. */
  showsForms?: boolean;
  /** As `showsForms`, and it may answer "always" and is logged under the name that it reports. */
  isOwner?: boolean;
}

/** Asks with a form in the MCP client. Its answers carry that client's name. */
export interface FormApprover extends Approver {
  ask(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer>;
}

export type ResolvedOptions = Required<Omit<GatewayOptions, 'describeRemedy'>> & { withRemedy: WithRemedy };

/** Appends the remedy, in the app's words, to a message. */
export type WithRemedy = (message: string | undefined, remedy: Remedy | undefined) => string;
