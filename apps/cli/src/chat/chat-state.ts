import { EventEmitter } from 'node:events';
import { formatBytes } from '@plugyard/core';
import type { ChatEvent } from '@plugyard/host-daemon/client';
import { dim } from '../terminal/layout.js';
import { MarkdownLines } from './markdown.js';

export interface Question {
  id: string;
  isSecret: boolean;
  /** A message from this terminal led to it. */
  isOwn: boolean;
}

/** Gives the message's id. */
type Send = (text: string, seenQuestion: string | null) => string;

/** The chat's state. It emits `line` for each finished line of output, and `change` after any event. */
export class ChatState extends EventEmitter<{ line: [string]; change: [] }> {
  question: Question | undefined;
  /** What each desktop channel is doing, if anything. */
  readonly activities = new Map<string, string>();
  /** The line of the reply that is still being written. */
  unfinished = '';
  readonly #send: Send;
  readonly #unhandled = new Set<string>();
  #markdown = new MarkdownLines();

  constructor(send: Send) {
    super();
    this.#send = send;
  }

  get isBusy(): boolean {
    return this.#unhandled.size > 0;
  }

  /** The message can answer only `seen`, the question that was displayed when it was written. */
  send(text: string, seen?: Question): void {
    this.#unhandled.add(this.#send(text, seen?.id ?? null));
  }

  apply(event: Exclude<ChatEvent, { type: 'ready' }>): void {
    switch (event.type) {
      case 'text':
        this.#stream(event.delta);
        break;
      case 'tool':
        this.#show(dim(`⋯ ${event.name}`));
        break;
      case 'notice':
        this.#showMarkdown(event.markdown);
        break;
      case 'assets':
        for (const { id, name, size } of event.assets) {
          this.#show(`${name} (${formatBytes(size)})  ${dim(`$ plugyard assets export ${id} .`)}`);
        }
        break;
      case 'question':
        this.#showMarkdown(event.markdown);
        this.question = { id: event.id, isSecret: event.isSecret, isOwn: this.#unhandled.has(event.messageId ?? '') };
        break;
      case 'question-closed':
        this.question = undefined;
        break;
      case 'handled':
        this.#unhandled.delete(event.id);
        this.#endReply();
        break;
      case 'activity': {
        const doing = Object.entries(event.activity).flatMap(([name, isOn]) => (isOn ? name : []));
        this.activities.set(event.instance, doing.join(', ') || 'idle');
      }
    }
    this.emit('change');
  }

  #stream(delta: string): void {
    const lines = (this.unfinished + delta).split('\n');
    this.unfinished = lines.pop() ?? '';
    for (const line of lines) this.emit('line', this.#markdown.render(line));
  }

  #endReply(): void {
    if (this.unfinished) this.#stream('\n');
    this.#markdown = new MarkdownLines();
  }

  #show(line: string): void {
    if (this.unfinished) this.#stream('\n');
    this.emit('line', line);
  }

  #showMarkdown(text: string): void {
    const markdown = new MarkdownLines();
    this.#show(
      text
        .split('\n')
        .map((line) => markdown.render(line))
        .join('\n'),
    );
  }
}
