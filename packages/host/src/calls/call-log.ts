import { type ErrorInfo, type Json, type ToolResult, truncate } from '@plugyard/core';
import type { Events } from '../events.js';
import type { Database, Parameter } from '../store/database.js';
import type { Journal } from '../store/journal.js';
import type { Workspace } from '../store/workspace.js';

export const CALL_LOG_LIMITS = {
  calls: 100_000,
  /** For input and for output, in characters of JSON. */
  valueLength: 16_000,
  /** Only this many of the newest calls keep that much. Older ones keep `agedValueLength`. */
  recentCalls: 2_000,
  agedValueLength: 500,
} as const;

const PRUNE_EVERY = 500;

export interface CallRecord {
  id: number;
  tool: string;
  /** Absent when no such tool was found. */
  instance?: string;
  caller: string;
  status: 'running' | 'succeeded' | 'failed';
  startedAt: string;
  durationMs?: number;
  /** With secrets masked. A value that was cut is a string that ends in `…`. */
  input: Json;
  output?: Json;
  error?: ErrorInfo;
}

export interface CallQuery {
  instance?: string;
  tool?: string;
  failed?: boolean;
  /** Only calls with a lower id, for paging. */
  before?: number;
  limit?: number;
}

export interface CallTiming {
  /** Epoch milliseconds. */
  startedAt: number;
  durationMs: number | null;
  failed: 0 | 1;
}

export interface OpenCall {
  /** Writes the row now. A tool with effects runs only after this, so that it leaves a trace whatever happens. */
  secure(): void;
  close(result: ToolResult): void;
}

interface Row {
  id: number;
  tool: string;
  instance: string | null;
  caller: string;
  started_at: number;
  running_in: string | null;
  duration_ms: number | null;
  error: string | null;
  input: string;
  output: string | null;
}

const INTERRUPTED: ErrorInfo = {
  code: 'PLUGIN_STOPPED',
  message: 'The host ended during this call, so its outcome is unknown.',
};

/** One row for every call. It is given masked values, and never an image. */
export class CallLog {
  readonly #database: Database;
  readonly #journal: Journal;
  readonly #workspace: Workspace;
  readonly #events: Events;

  constructor(parts: { database: Database; journal: Journal; workspace: Workspace; events: Events }) {
    this.#database = parts.database;
    this.#journal = parts.journal;
    this.#workspace = parts.workspace;
    this.#events = parts.events;
  }

  open(call: { tool: string; instance: string | undefined; caller: string; inputJson: string }): OpenCall {
    const startedAt = performance.now();
    const row: Row = {
      id: 0,
      tool: truncate(call.tool, 200),
      instance: call.instance ?? null,
      caller: truncate(call.caller, 200),
      started_at: Date.now(),
      running_in: this.#workspace.id,
      duration_ms: null,
      error: null,
      input: truncate(call.inputJson, CALL_LOG_LIMITS.valueLength),
      output: null,
    };
    // A call that ends before the next flush is written once, complete.
    const write = (): void => this.#write(row);
    this.#journal.add(write);
    return {
      secure: () => this.#journal.flush(),
      close: (result) => {
        row.running_in = null;
        row.duration_ms = Math.round((performance.now() - startedAt) * 100) / 100;
        if (result.ok) row.output = truncate(JSON.stringify(result.data ?? result.text), CALL_LOG_LIMITS.valueLength);
        else row.error = JSON.stringify({ ...result.error, message: truncate(result.error.message, 2000) });
        this.#journal.add(write);
      },
    };
  }

  /** Newest first. */
  list(query: CallQuery = {}): CallRecord[] {
    return this.#select<Row>('*', query).map(toRecord);
  }

  /** The same calls, without their input and output. */
  timings(query: CallQuery): CallTiming[] {
    return this.#select('started_at AS startedAt, duration_ms AS durationMs, error IS NOT NULL AS failed', query);
  }

  #select<Selected>(columns: string, { instance, tool, failed, before, limit = 20 }: CallQuery): Selected[] {
    this.#journal.flush();
    this.#failInterrupted();
    const filters = Object.entries<Parameter | undefined>({
      'instance = ?': instance,
      'tool = ?': tool,
      'id < ?': before ?? Number.MAX_SAFE_INTEGER,
    }).filter((filter): filter is [string, Parameter] => filter[1] !== undefined);
    // Spelt out, since SQLite uses a partial index only for a condition that it can see.
    const outcome = failed === undefined ? [] : [failed ? 'error IS NOT NULL' : 'error IS NULL'];
    const where = [...filters.map(([clause]) => clause), ...outcome].join(' AND ');
    const values = filters.map(([, value]) => value);
    return this.#database.all(`SELECT ${columns} FROM calls WHERE ${where} ORDER BY id DESC LIMIT ?`, ...values, limit);
  }

  #write(row: Row): void {
    const outcome = [row.running_in, row.duration_ms, row.error, row.output];
    if (row.id === 0) {
      row.id = this.#database.run(
        `INSERT INTO calls (running_in, duration_ms, error, output, tool, instance, caller, started_at, input)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        ...outcome,
        row.tool,
        row.instance,
        row.caller,
        row.started_at,
        row.input,
      ).lastInsertRowid;
      if (row.id % PRUNE_EVERY === 0) this.#prune(row.id);
    } else {
      this.#database.run(
        'UPDATE calls SET running_in = ?, duration_ms = ?, error = ?, output = ? WHERE id = ?',
        ...outcome,
        row.id,
      );
    }
    if (this.#events.isHeard('call')) this.#events.emit({ type: 'call', call: toRecord(row) });
  }

  #prune(newestId: number): void {
    const { calls, recentCalls, agedValueLength } = CALL_LOG_LIMITS;
    this.#database.run('DELETE FROM calls WHERE id <= ?', newestId - calls);
    for (const column of ['input', 'output']) {
      this.#database.run(
        `UPDATE calls SET ${column} = substr(${column}, 1, ?1 - 1) || '…'
         WHERE id > ?2 - ${PRUNE_EVERY} AND id <= ?2 AND length(${column}) > ?1`,
        agedValueLength,
        newestId - recentCalls,
      );
    }
  }

  #failInterrupted(): void {
    const hosts = this.#database.all<{ id: string }>(
      'SELECT DISTINCT running_in AS id FROM calls WHERE running_in IS NOT NULL',
    );
    for (const { id } of hosts.filter((host) => !this.#workspace.isAlive(host.id))) {
      this.#database.run(
        'UPDATE calls SET running_in = NULL, error = ? WHERE running_in = ?',
        JSON.stringify(INTERRUPTED),
        id,
      );
    }
  }
}

function toRecord(row: Row): CallRecord {
  const outcome = row.error === null ? 'succeeded' : 'failed';
  return {
    id: row.id,
    tool: row.tool,
    ...(row.instance !== null && { instance: row.instance }),
    caller: row.caller,
    status: row.running_in === null ? outcome : 'running',
    startedAt: new Date(row.started_at).toISOString(),
    ...(row.duration_ms !== null && { durationMs: row.duration_ms }),
    input: parseUnlessCut(row.input),
    ...(row.output !== null && { output: parseUnlessCut(row.output) }),
    ...(row.error !== null && { error: JSON.parse(row.error) as ErrorInfo }),
  };
}

function parseUnlessCut(json: string): Json {
  return json.endsWith('…') ? json : (JSON.parse(json) as Json);
}
