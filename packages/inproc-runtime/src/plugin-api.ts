/**
 * What `activate(ctx)` receives: plugin API 1.3. All that is registered or scheduled through it is cleaned up when the
 * plugin is turned off, updated or removed.
 *
 * The entry exports `activate(ctx)` and optionally `deactivate()`. Both may be async. Importing may take 10 s,
 * `activate` 15 s and `deactivate` 5 s.
 */
export interface PluginContext {
  /** The version of this API, such as `1.3.0`. */
  readonly apiVersion: string;
  /** The Mercury version that the host is compatible with. */
  readonly mercuryVersion: string;
  readonly plugin: PluginInfo;
  readonly log: Logger;
  readonly settings: Settings;
  readonly secrets: Secrets;
  readonly tools: Tools;
  readonly commands: Commands;
  readonly timers: Timers;
  readonly owner: Owner;
  readonly models: Models;
  /**
   * The standard `fetch`, for the hosts under `permissions.network`. Private and loopback addresses are refused.
   * Redirects are always followed, and each is checked. It rejects once the plugin is stopping.
   */
  readonly fetch: (url: string | URL, init?: RequestInit) => Promise<Response>;
  /** Fires when the plugin stops, before `deactivate` and the clean-ups. */
  readonly signal: AbortSignal;
  /** For whatever was started outside `ctx`. Clean-ups run after `deactivate`, newest first, and get 3 s each. */
  readonly onDispose: (cleanUp: () => unknown) => void;
}

/** Undoes a registration early. Safe to call twice. */
export interface Disposable {
  dispose(): void;
}

export interface PluginInfo {
  readonly id: string;
  readonly version: string;
  /** A folder that exists already and is kept across updates. For temporary files, use `os.tmpdir()`. */
  readonly dataDir: string;
}

/** Writes to the plugin's log, as `console` does. `data` holds structured fields. */
export type Logger = Readonly<Record<'debug' | 'info' | 'warn' | 'error', (message: string, data?: object) => void>>;

export type SettingValue = string | number | boolean;

/** The values at start, with defaults. When the owner changes one, the plugin starts anew. */
export interface Settings {
  get(key: string): SettingValue | undefined;
  /** A copy. */
  all(): Record<string, SettingValue>;
}

export interface Secrets {
  /** `undefined` unless the name is under `permissions.secrets`, or a declared provider's, and has a value. */
  get(name: string): string | undefined;
}

export interface Tools {
  /** Throws unless the name is under `contributes.tools`. Works at any time; a repeated name replaces the earlier. */
  // oxlint-disable-next-line typescript/no-explicit-any -- The schema gives the input its shape, which no type sees.
  register<Input = Record<string, any>>(tool: ToolDefinition<Input>): Disposable;
}

export interface ToolDefinition<Input> {
  name: string;
  /** A JSON Schema whose `type` is `object`. Without one, the tool takes no input. */
  inputSchema?: object;
  /**
   * A string reaches the model as it is, nothing as `Done.`, and any other value as JSON. To fail, throw.
   * `signal` fires on a timeout, a cancel or a stop.
   */
  execute(input: Input, call: { readonly signal: AbortSignal }): unknown;
}

export interface Commands {
  /** Throws unless the name is under `contributes.commands`. */
  register(command: CommandDefinition): Disposable;
}

export interface CommandDefinition {
  name: string;
  /** `text` is all that follows `/name`, trimmed. What it returns is dropped: answer through `reply`. */
  run(text: string, call: CommandCall): unknown;
}

export interface CommandCall {
  /** Sends the owner up to 8000 characters, as often as needed. */
  readonly reply: (text: string) => Promise<void>;
  /** Fires after 120 s, on a cancel or on a stop. */
  readonly signal: AbortSignal;
}

/** Delays may have any length. An error in a task is logged, and counts against the plugin. */
export interface Timers {
  setTimeout(task: () => unknown, delayMs: number): Disposable;
  /** The period is at least 1000 ms. A run does not wait for the one before it. */
  setInterval(task: () => unknown, periodMs: number): Disposable;
}

export interface Image {
  mimeType: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
  /** At most 5 MiB. */
  data: Uint8Array;
}

export interface Owner {
  /** Puts a question to the owner. Rejects without `permissions.askOwner`. */
  ask(question: OwnerQuestion): Promise<OwnerAnswer>;
}

export interface OwnerQuestion {
  title: string;
  prompt: string;
  media?: Image;
  /** An http or https address for the owner to open. */
  link?: string;
  /** Whether the owner types an answer, which is the default, or only says when it is done. */
  answer?: 'text' | 'done';
  /** From 1 to 30; the default is 5. */
  timeoutMinutes?: number;
  signal?: AbortSignal;
}

/** `unavailable`: nobody is there to ask. */
export type OwnerAnswer =
  { status: 'answered'; answer: string } | { status: 'declined' | 'expired' | 'cancelled' | 'unavailable' };

export interface Models {
  /** Shows an image to the owner's model; `null` when there is none. Rejects without `permissions.useModels`. */
  lookAt(request: LookRequest): Promise<ModelAnswer | null>;
}

export interface LookRequest {
  /** Cut at 2000 characters. */
  prompt: string;
  image: Image;
  /** How many providers to try, one after another, until one answers. Default: all. */
  maxModels?: number;
  /** Providers that are not to be asked, as an earlier answer names them. */
  exclude?: string[];
  signal?: AbortSignal;
}

export interface ModelAnswer {
  text: string;
  provider: string;
  model: string;
}
