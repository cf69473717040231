import { type Grant, type LogLevel, type Remedy, truncate } from '@plugyard/core';
import type { RefusalReport } from '@plugyard/launch';
import type { Database } from '../store/database.js';
import type { LogWriter } from '../store/log-writer.js';
import type { Events } from './events.js';

export const PLUGIN_LOG_LIMITS = { entries: 1000, messageLength: 2000, refusals: 20 } as const;

export interface LogEntry {
  at: string;
  level: LogLevel;
  message: string;
}

export interface LoggedRefusal extends RefusalReport {
  at: string;
  /** The grant that would allow it, if that is known. */
  grant?: Grant;
}

/** The newest lines and refusals of each instance. It is given masked text. */
export class PluginLog {
  readonly #database: Database;
  readonly #logWriter: LogWriter;
  readonly #events: Events;
  readonly #unwritten = new Map<string, LogEntry[]>();

  constructor(parts: { database: Database; logWriter: LogWriter; events: Events }) {
    this.#database = parts.database;
    this.#logWriter = parts.logWriter;
    this.#events = parts.events;
  }

  add(instance: string, level: LogLevel, message: string, at = new Date()): void {
    const entry = { at: at.toISOString(), level, message: truncate(message, PLUGIN_LOG_LIMITS.messageLength) };
    const entries = this.#unwritten.get(instance) ?? [];
    this.#unwritten.set(instance, entries);
    entries.push(entry);
    this.#logWriter.add(this.#write);
    this.#events.emit({ type: 'log', instance, entry });
  }

  addRefusal(instance: string, { message, hint, remedy }: RefusalReport): void {
    this.add(instance, 'warn', `${message} ${hint}`);
    this.#logWriter.add(() => {
      const json = remedy ? JSON.stringify(remedy) : null;
      this.#database.run('REPLACE INTO refusals VALUES (?, ?, ?, ?, ?)', instance, message, hint, Date.now(), json);
      this.#database.keepNewest('refusals', instance, PLUGIN_LOG_LIMITS.refusals);
    });
  }

  /** The newest `limit` entries, oldest first. */
  list(instance: string, limit: number): LogEntry[] {
    return this.#newest<Omit<LogEntry, 'at'>>('SELECT at, level, message FROM logs', instance, limit).reverse();
  }

  /** Newest first. */
  refusals(instance: string): LoggedRefusal[] {
    const select = 'SELECT at, message, hint, remedy FROM refusals';
    return this.#newest<Pick<RefusalReport, 'message' | 'hint'> & { remedy: string | null }>(
      select,
      instance,
      PLUGIN_LOG_LIMITS.refusals,
    ).map(({ remedy: json, ...refusal }) => {
      const remedy = json === null ? undefined : (JSON.parse(json) as Remedy);
      return {
        ...refusal,
        ...(remedy && { remedy }),
        ...(remedy?.action === 'grant' && remedy.grant && { grant: remedy.grant }),
      };
    });
  }

  #newest<Row>(select: string, instance: string, limit: number): (Row & { at: string })[] {
    this.#logWriter.flushOrReport();
    return this.#database
      .all<Row & { at: number }>(`${select} WHERE instance = ? ORDER BY rowid DESC LIMIT ?`, instance, limit)
      .map((row) => ({ ...row, at: new Date(row.at).toISOString() }));
  }

  readonly #write = (): void => {
    const batches = [...this.#unwritten];
    this.#unwritten.clear();
    for (const [instance, entries] of batches) {
      for (const { at, level, message } of entries.slice(-PLUGIN_LOG_LIMITS.entries)) {
        this.#database.run('INSERT INTO logs VALUES (NULL, ?, ?, ?, ?)', instance, Date.parse(at), level, message);
      }
      this.#database.keepNewest('logs', instance, PLUGIN_LOG_LIMITS.entries);
    }
  };
}
