import type {
  Agent,
  Approver,
  Asset,
  Attachment,
  Clock,
  CommandDeclaration,
  RecordStore,
  TurnEvent,
} from '@plugyard/core';

export interface ConversationOptions {
  /** The agent's `chatId`, and the caller's name in the call log. */
  id: string;
  agent: Agent;
  commands?: Commands;
  /** Shows Markdown. A `reply` is the text of a turn, which `onEvent` has streamed already. */
  say(markdown: string, kind: 'reply' | 'notice'): void;
  /** Hands over what a turn's tools made. */
  sendAssets?(assets: Asset[]): void;
  /**
   * Shows a prompt, and resolves to whether it could. Nothing that was written before it resolves answers the prompt.
   * `signal` fires when the prompt closes. By default `say` shows it.
   */
  present?(prompt: ShownPrompt, signal: AbortSignal): Promise<boolean>;
  onEvent?: (event: TurnEvent) => void;
  /** Called as work on a message starts. What it returns is called when that work ends. */
  onBusy?(): () => void;
  /** Who approves the tools of a sender's turn: the owner in this `chat` (the default), the `host`'s own, or another. */
  approverFor?(sender: Sender): Approver | 'chat' | 'host';
  isGroup?: boolean;
  /** Keeps plan mode, and the kind of prompt that was open, across a restart. */
  records?: Pick<RecordStore, 'get' | 'write'>;
  clock?: Clock;
}

export interface ShownPrompt {
  markdown: string;
  media?: Attachment;
  /** The `id` of the message that was being worked on when this was asked. An approval from outside the chat has none. */
  messageId?: string;
  /** To be called as the prompt starts to go out. */
  onShown: () => void;
}

export interface Message {
  /** Passed on as `messageId` in the prompts that this message causes. */
  id?: string;
  text: string;
  /** By default the owner, with tools. */
  sender?: Sender;
  /** Epoch milliseconds, by default now. It answers no prompt that reached the chat later. */
  writtenAt?: number;
  /** Fetches what came with the text, when its turn has come. The sender is told of `problems`. */
  load?: (signal: AbortSignal) => Promise<Extras>;
  /** Called if the message has to be queued. With `mayBeSecret`, its text must not be stored. */
  keep?: (mayBeSecret: boolean) => Receipt;
}

export interface Sender {
  id: string;
  name?: string;
  isOwner: boolean;
  hasTools: boolean;
}

export interface Extras {
  transcripts: string[];
  attachments: Attachment[];
  problems: string[];
}

export interface Receipt {
  /** Resolves once a restart would no longer run the message. */
  start(): Promise<void>;
  finish(): void;
}

/** The slash commands that a conversation does not have itself. Only the owner reaches them. */
export interface Commands {
  /** In lower case and without the slash. Read for each command, so it may change. */
  list(): CommandDeclaration[];
  /** `text` is what followed the name. The owner is told what it throws. */
  run(name: string, text: string, chat: CommandChat): Promise<void>;
}

export interface CommandChat {
  /** Fires on `/stop`, and when the conversation closes. */
  signal: AbortSignal;
  /** Takes Markdown. */
  say: (markdown: string) => void;
  /**
   * Resolves to the owner's reply, which is neither stored nor shown to the model, or to `undefined` after 15 idle
   * minutes, `/stop` or another command. What the owner wrote ahead of the question is discarded unread. So is an
   * answer that comes too late, unless `secret` is false: pass that for a menu, so that an abandoned menu does not
   * swallow the next message. `signal` withdraws the question.
   */
  ask: (markdown: string, options?: { secret?: boolean; signal?: AbortSignal }) => Promise<string | undefined>;
}
