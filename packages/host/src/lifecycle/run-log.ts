import type { LogLevel } from '@plugyard/core';
import type { RefusalReport } from '@plugyard/launch';
import type { Configuration } from '../instances/configuration.js';
import { PLUGIN_LOG_LIMITS, type PluginLog } from '../log/plugin-log.js';
import { maskError } from '../settings/masks.js';

interface Line {
  position: number;
  level: LogLevel;
  message: string;
  at: Date;
  screens: ((message: string) => string)[];
}

/** What one run writes to its instance's log. It masks each line as that goes out, so a held line is masked for later secrets too. */
export class RunLog {
  readonly #config: Configuration;
  readonly #log: PluginLog;
  readonly #holds = new Set<{ from: number }>();
  #held: Line[] = [];
  #position = 0;

  constructor(config: Configuration, log: PluginLog) {
    this.#config = config;
    this.#log = log;
  }

  add(level: LogLevel, message: string): void {
    const line = { position: this.#position++, level, message, at: new Date(), screens: [] };
    if (this.#holds.size === 0) return this.#write(line);
    if (this.#held.push(line) > PLUGIN_LOG_LIMITS.entries) this.#held.shift();
  }

  addRefusal(refusal: RefusalReport): void {
    const { instance, masks } = this.#config;
    this.#log.addRefusal(instance.id, maskError(refusal, masks.log));
  }

  /** Holds back the lines that are added from now on, until the returned function is called. They then pass `screen`. */
  hold(screen: (message: string) => string): () => void {
    const hold = { from: this.#position };
    this.#holds.add(hold);
    return () => {
      this.#holds.delete(hold);
      for (const line of this.#held) if (line.position >= hold.from) line.screens.push(screen);
      const [{ from } = { from: Infinity }] = this.#holds;
      const due = this.#held.filter(({ position }) => position < from);
      this.#held = this.#held.slice(due.length);
      for (const line of due) this.#write(line);
    };
  }

  #write({ level, message, at, screens }: Line): void {
    const { instance, masks } = this.#config;
    const shown = screens.reduce((text, screen) => screen(text), masks.log.text(message));
    this.#log.add(instance.id, level, shown, at);
  }
}
