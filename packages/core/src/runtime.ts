import type { CallContext, ServerNotice } from './call-context.js';
import type {
  Completion,
  CompletionRequest,
  Described,
  OfferedContent,
  PromptResult,
  ResourceResult,
} from './content.js';
import type { ErrorInfo } from './errors.js';
import type { JsonObject } from './json.js';
import type { Plugin } from './plugin.js';
import type { RpcPeer } from './rpc.js';
import type { Sandbox } from './sandbox.js';
import type { Scope } from './scope.js';
import type { SettingValues } from './settings.js';
import type { Progress, ToolImage, ToolResult } from './tools.js';
import type { TraceContext } from './trace.js';

/** One way to run plugins. It makes one attempt: restarts and the failure budget are the host's. */
export interface Runtime {
  /** Rejects with a `PlugyardError`, leaving nothing running. `signal` cancels the start only. */
  start(launch: Launch, signal: AbortSignal): Promise<RunningPlugin>;
}

/** All that one start of a plugin gets. It is a snapshot: when any of it changes, the host starts the plugin anew. */
export interface Launch {
  plugin: Plugin;
  /** Absolute, with links resolved, like the other folders. */
  packageDir: string;
  dataDir: string;
  /** For the runtime's own temporary folders. The host removes it after the stop. */
  scratchDir: string;
  locale: string;
  /** Declared settings that are not secret, with defaults. */
  settings: SettingValues;
  /** Declared secrets and provider variables, by variable name. */
  secrets: Record<string, string>;
  /** The complete environment of the plugin's code. */
  env: Record<string, string>;
  /** A module may run in a `thread` of the host, or must have a `process` in the sandbox. */
  isolation: 'thread' | 'process';
  sandbox: Sandbox;
  /** Obeys the plugin's network permission. For `ctx.fetch` and for an MCP address. */
  fetch: (url: string | URL, init?: RequestInit) => Promise<Response>;
  /** Without these, `ctx.owner.ask` answers `unavailable` and `ctx.models.lookAt` answers `null`. */
  services?: HostServices;
  /** An MCP server is told that it may ask for a model's answer. */
  maySample?: boolean;
  /** The folders that an MCP server gets as its roots when no caller has any for it. */
  roots?: string[];
  observer: RunObserver;
}

export interface HostServices {
  askOwner?(question: OwnerQuestion, signal: AbortSignal): Promise<OwnerAnswer>;
  lookAt?(request: ImageQuestion, signal: AbortSignal): Promise<ModelAnswer | null>;
}

export interface OwnerQuestion {
  title: string;
  prompt: string;
  media?: ToolImage;
  link?: string;
  /** Only the host asks `yes-no`. A yes is `answered`, and a no `declined`. */
  answer: 'text' | 'done' | 'yes-no';
}

export type OwnerAnswer =
  { status: 'answered'; answer: string } | { status: 'declined' | 'expired' | 'cancelled' | 'unavailable' };

export interface ImageQuestion {
  prompt: string;
  image: ToolImage;
  /** The providers that are not to be asked. */
  exclude?: string[];
  /** How many providers to try before giving up. Default: all. */
  maxModels?: number;
}

export interface ModelAnswer {
  text: string;
  provider: string;
  model: string;
}

export type LogLevel = 'debug' | 'info' | 'warn' | 'error';

/** How a running plugin reaches the host. None of these throws, and the host masks secrets in all of them. */
export interface RunObserver {
  log(level: LogLevel, message: string, data?: JsonObject): void;
  /** The plugin broke a rule for a stable plugin, and keeps running. `validate` fails on these. */
  lint(finding: Finding): void;
  /** An error that no call caught: in a timer, a stray rejection, a broken frame. It counts against the plugin. */
  fault(error: ErrorInfo): void;
  /** The plugin would now list other tools, commands or content. */
  changed(): void;
  notice?(notice: ServerNotice): void;
}

export interface Finding {
  rule: 'stdout-noise' | 'left-running' | 'cleanup-failed' | 'protocol';
  message: string;
  hint?: string;
}

export interface RunningPlugin {
  /** What the plugin's code offers now. The host compares it with the manifest. */
  listTools(signal: AbortSignal): Promise<OfferedTool[]>;
  /** Whatever the plugin does, and a timeout or a cancel too, is a `Reply`. Only `placeFiles` can make it reject. */
  call(call: RuntimeCall, signal?: AbortSignal): Promise<Reply>;
  readonly commands?: CommandRunner;
  /** Present for an MCP server. */
  readonly content?: ContentServer;
  /** Present for a plugin that declares a channel. */
  readonly peer?: RpcPeer;
  /** For a runtime whose start runs nothing: finds what would fail every call, without running the plugin's code. */
  selfCheck?(): Promise<ErrorInfo | undefined>;
  /** Resolves when nothing of the plugin is left running. Calls in flight fail. Safe to repeat. */
  stop(): Promise<void>;
  /** Never rejects. */
  readonly ended: Promise<EndReason>;
}

/** `isCleanExit`: it exited with code 0, which is no crash if nothing needed it just then. */
export type EndReason = { kind: 'stopped' } | { kind: 'crashed'; error: ErrorInfo; isCleanExit?: true };

export interface OfferedTool extends Described {
  name: string;
  /** As the plugin gave it. The host repairs an invalid schema. */
  inputSchema?: JsonObject;
  outputSchema?: JsonObject;
}

/** A server's prompts and resources, under its own names. Its methods reject with a `PlugyardError`. */
export interface ContentServer {
  list(signal: AbortSignal): Promise<OfferedContent>;
  getPrompt(name: string, args: Record<string, string>, options: ContentOptions): Promise<PromptResult>;
  readResource(uri: string, options: ContentOptions): Promise<ResourceResult>;
  complete(request: CompletionRequest, options: ContentOptions): Promise<Completion>;
  /** Sets the resources whose changes the observer is told of. A server that has no subscriptions reports none. */
  watch(uris: readonly string[]): Promise<void>;
}

export type ContentOptions = Pick<RuntimeCall, 'timeoutMs' | 'maxTimeoutMs' | 'context' | 'trace' | 'onProgress'> & {
  signal?: AbortSignal;
};

export interface CommandRunner {
  list(): string[];
  /** Resolves with the error if the command failed, and never rejects. */
  run(name: string, text: string, reply: (text: string) => void, signal?: AbortSignal): Promise<ErrorInfo | undefined>;
}

export interface RuntimeCall {
  /** The tool's name within the plugin. */
  tool: string;
  input: JsonObject;
  /** The runtime enforces it, and fails the call with `TIMED_OUT`. */
  timeoutMs: number;
  /** With it, each report of progress from an MCP server restarts `timeoutMs`, until the call has taken this long. */
  maxTimeoutMs?: number;
  /** Without it, a server's questions are refused. */
  context?: CallContext;
  /** An MCP server gets it in the request's `_meta`. */
  trace?: TraceContext;
  /** A long number in the reply is then an `ExactNumber`, and not a string of its digits. */
  exactNumbers?: boolean;
  /** The caller closes it when it is done with the reply. The call's output folder lives until then. */
  scope: Scope;
  onProgress?: (progress: Progress) => void;
  /** Gets `state` as soon as the plugin has given it, which may be before the reply, or during its `windUp`. */
  onState?: (state: Record<string, string>) => void;
  /** A runtime that gives each call a folder runs this first, and sends what it resolves to in place of `input`. */
  placeFiles?: (outputDir: string) => Promise<JsonObject>;
}

/** Never leaves the host: `state` and the artifacts' addresses are not for callers. */
export interface Reply {
  result: ToolResult;
  /** Taken out of `result.data`. */
  artifacts?: Artifact[];
  /** Values to remember, as text, by the key that the plugin used. */
  state?: Record<string, string>;
  /** With a failure: the plugin says that its service no longer accepts the sign-in. */
  reauthorize?: boolean;
  /**
   * Present if the plugin still works on a cancelled or timed-out call. Resolves when it is done, and never rejects.
   */
  windUp?: Promise<void>;
}

export interface Artifact {
  /** `path` is absolute, and was a regular file in the call's output folder after the plugin's processes had ended. */
  source: { path: string } | { url: string; headers: Record<string, string> };
  name: string;
  /** Present for an item of `artifacts`: its other scalar keys, and the key that should also get its id. */
  listed?: { extra: JsonObject; port?: string };
}
