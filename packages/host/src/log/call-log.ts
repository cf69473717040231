import {
  type Caller,
  type ErrorInfo,
  type Json,
  parseJson,
  PlugyardError,
  quote,
  startOfJson,
  type ToolResult,
  truncate,
  withoutExactNumbers,
} from '@plugyard/core';
import type { Database, Parameter } from '../store/database.js';
import type { LogWriter } from '../store/log-writer.js';
import type { Workspace } from '../store/workspace.js';
import type { Events } from './events.js';

/** Each caller has its own quota, so no number of calls by one can delete or shorten the records of another. */
export const CALL_LOG_LIMITS = {
  calls: 100_000,
  /** For input and for output, in characters of JSON. */
  valueLength: 16_000,
  /** Only this many of the newest calls keep that much. Older ones keep `agedValueLength`. */
  recentCalls: 2_000,
  agedValueLength: 500,
} as const;

const PRUNE_EVERY = 500;
const MAX_NAME_LENGTH = 200;
/** A denied call has an error too, but nothing went wrong in it. */
const FAILED = "error IS NOT NULL AND approval IS NOT 'denied'";
const HAS_WORDS = `NOT EXISTS (SELECT 1 FROM json_each(?)
  WHERE concat_ws(' ', tool, instance, caller, input, output, error) NOT LIKE value ESCAPE '^')`;

export interface LoggedCaller extends Caller {
  /** `RUN/NODE`, when a workflow calls. */
  workflowNode?: string;
}

export interface CallRecord extends Pick<LoggedCaller, 'workflowNode'> {
  id: number;
  tool: string;
  /** Absent when no such tool was found. */
  instance?: string;
  caller: string;
  /** `waiting` is for an approval. `denied` means that the answer was no, or that none came. */
  status: 'waiting' | 'running' | 'succeeded' | 'failed' | 'denied';
  startedAt: string;
  /** Without `waitedMs`. Absent for a call that did not get past its approval. */
  durationMs?: number;
  /** How long the call waited for its approval. */
  waitedMs?: number;
  /** Who approved or denied it. */
  answeredBy?: string;
  /** Nobody was asked, since the owner has allowed this tool for always. */
  alwaysAllowed?: true;
  /** With secrets masked. Null if the call failed before its plugin's secrets were known, as for a mistyped tool. */
  input: Json;
  output?: Json;
  /** The values of which only the start is kept. Each is then a string of JSON that ends in `…`. */
  cut?: ('input' | 'output')[];
  error?: ErrorInfo;
}

export interface CallQuery extends Pick<LoggedCaller, 'workflowNode'> {
  instance?: string;
  tool?: string;
  caller?: string;
  /** Words that must all occur in the tool's name, the plugin's id, the caller, the input, the output or the error. */
  text?: string;
  /** ISO 8601. Only calls that started at or after `since`, and before `until`. */
  since?: string;
  until?: string;
  /** A denied call has not failed. */
  failed?: boolean;
  /** Only calls with a lower id, for paging. */
  before?: number;
  /** Only the calls that come next after this id, for paging back. */
  after?: number;
  limit?: number;
}

export interface CallTiming {
  /** Epoch milliseconds. */
  startedAt: number;
  durationMs: number | null;
  failed: 0 | 1;
}

/** `withdrawn`: the call ended before the answer came. */
export type Verdict = 'approved' | 'denied' | 'withdrawn';

export interface OpenCall {
  /** Marks the call as waiting for an approval, until the returned function is called. */
  wait(): (verdict: Verdict, answeredBy?: string) => void;
  markAlwaysAllowed(): void;
  /** Writes the row now. A tool with effects runs only after this, so that it leaves a trace whatever happens. */
  flush(): void;
  close(result: ToolResult): void;
}

interface Row {
  id: number;
  tool: string;
  instance: string | null;
  caller: string;
  quota: string;
  workflow_node: string | null;
  approval: 'waiting' | Verdict | 'always-allowed' | null;
  answered_by: string | null;
  waited_ms: number | null;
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
  readonly #logWriter: LogWriter;
  readonly #workspace: Workspace;
  readonly #events: Events;
  readonly #positions = new Map<string, number>();

  constructor(parts: { database: Database; logWriter: LogWriter; workspace: Workspace; events: Events }) {
    this.#database = parts.database;
    this.#logWriter = parts.logWriter;
    this.#workspace = parts.workspace;
    this.#events = parts.events;
  }

  open(call: { tool: string; instance: string | undefined; caller: LoggedCaller; input: Json }): OpenCall {
    const { id, name, role, workflowNode } = call.caller;
    const startedAt = performance.now();
    const row: Row = {
      id: 0,
      tool: truncate(call.tool, MAX_NAME_LENGTH),
      instance: call.instance ?? null,
      caller: truncate(name ?? role, MAX_NAME_LENGTH),
      quota: id ?? role,
      workflow_node: workflowNode ?? null,
      approval: null,
      answered_by: null,
      waited_ms: null,
      started_at: Date.now(),
      running_in: this.#workspace.id,
      duration_ms: null,
      error: null,
      input: toKeptJson(call.input),
      output: null,
    };
    let announced: CallRecord['status'] | undefined;
    // A call that ends before the next flush is written once, complete.
    const write = (): void => {
      this.#write(row);
      const status = statusOf(row);
      if (status !== announced && this.#events.hasListener('call'))
        this.#events.emit({ type: 'call', call: toRecord(row) });
      announced = status;
    };
    this.#logWriter.add(write);
    return {
      wait: () => {
        const askedAt = performance.now();
        row.approval = 'waiting';
        this.#logWriter.add(write);
        return (verdict, answeredBy) => {
          row.approval = verdict;
          row.answered_by = answeredBy === undefined ? null : truncate(answeredBy, MAX_NAME_LENGTH);
          row.waited_ms = msSince(askedAt);
          this.#logWriter.add(write);
        };
      },
      markAlwaysAllowed: () => {
        row.approval = 'always-allowed';
        this.#logWriter.add(write);
      },
      flush: () => this.#logWriter.flush(),
      close: (result) => {
        row.running_in = null;
        const endedUnapproved = row.approval === 'denied' || row.approval === 'withdrawn';
        row.duration_ms = endedUnapproved ? null : msSince(startedAt + (row.waited_ms ?? 0));
        if (result.ok) row.output = toKeptJson(withoutExactNumbers(result.data ?? result.text));
        else row.error = JSON.stringify({ ...result.error, message: truncate(result.error.message, 2000) });
        this.#logWriter.add(write);
      },
    };
  }

  /** Newest first. */
  list(query: CallQuery = {}): CallRecord[] {
    return this.#select<Row>('*', query).map(toRecord);
  }

  /** The same calls, without their input and output. */
  timings(query: CallQuery): CallTiming[] {
    return this.#select(`started_at AS startedAt, duration_ms AS durationMs, ${FAILED} AS failed`, query);
  }

  /** The name of everyone who has a call in the log. */
  callers(): string[] {
    this.#logWriter.flushOrReport();
    const sql = 'SELECT DISTINCT caller FROM calls ORDER BY caller';
    return this.#database.all<Pick<Row, 'caller'>>(sql).map(({ caller }) => caller);
  }

  #select<Selected>(columns: string, query: CallQuery): Selected[] {
    const { instance, tool, caller, workflowNode, text, since, until, failed, before, after, limit = 20 } = query;
    this.#logWriter.flushOrReport();
    this.#failInterrupted();
    const filters = Object.entries<Parameter | undefined>({
      'instance = ?': instance,
      'tool = ?': tool,
      'caller = ?': caller,
      'workflow_node = ?': workflowNode,
      'started_at >= ?': since === undefined ? undefined : parseTime(since),
      'started_at < ?': until === undefined ? undefined : parseTime(until),
      'id < ?': before ?? Number.MAX_SAFE_INTEGER,
      'id > ?': after,
      [HAS_WORDS]: text?.trim() ? JSON.stringify(text.trim().split(/\s+/).map(likePattern)) : undefined,
    }).filter((filter): filter is [string, Parameter] => filter[1] !== undefined);
    // Spelt out, since SQLite uses a partial index only for a condition that it can see.
    const outcome = failed === undefined ? [] : [failed ? FAILED : `NOT (${FAILED})`];
    const where = [...filters.map(([clause]) => clause), ...outcome].join(' AND ');
    const values = filters.map(([, value]) => value);
    const sql = `SELECT ${columns} FROM calls WHERE ${where} ORDER BY id ${after === undefined ? 'DESC' : 'ASC'} LIMIT ?`;
    const rows = this.#database.all<Selected>(sql, ...values, limit);
    return after === undefined ? rows : rows.reverse();
  }

  #write(row: Row): void {
    const state = [
      row.running_in,
      row.approval,
      row.answered_by,
      row.waited_ms,
      row.duration_ms,
      row.error,
      row.output,
    ];
    if (row.id !== 0) {
      this.#database.run(
        `UPDATE calls SET running_in = ?, approval = ?, answered_by = ?, waited_ms = ?, duration_ms = ?, error = ?, output = ?
         WHERE id = ?`,
        ...state,
        row.id,
      );
      return;
    }
    const position = this.#nextPosition(row.quota);
    row.id = this.#database.run(
      `INSERT INTO calls (running_in, approval, answered_by, waited_ms, duration_ms, error, output,
         tool, instance, caller, quota, workflow_node, position, started_at, input)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...state,
      row.tool,
      row.instance,
      row.caller,
      row.quota,
      row.workflow_node,
      position,
      row.started_at,
      row.input,
    ).lastInsertRowid;
    if (position % PRUNE_EVERY === 0) this.#prune(row.quota, position);
  }

  /** Read once for a whole flush, which is synchronous and keeps other writers out. */
  #nextPosition(quota: string): number {
    if (this.#positions.size === 0) queueMicrotask(() => this.#positions.clear());
    const sql = 'SELECT max(position) AS newest FROM calls WHERE quota = ?';
    const newest = this.#positions.get(quota) ?? this.#database.get<{ newest: number | null }>(sql, quota)?.newest ?? 0;
    this.#positions.set(quota, newest + 1);
    return newest + 1;
  }

  #prune(quota: string, newestPosition: number): void {
    const { calls, recentCalls, agedValueLength } = CALL_LOG_LIMITS;
    this.#database.run('DELETE FROM calls WHERE quota = ? AND position <= ?', quota, newestPosition - calls);
    for (const column of ['input', 'output']) {
      this.#database.run(
        `UPDATE calls SET ${column} = substr(${column}, 1, ?1 - 1) || '…'
         WHERE quota = ?2 AND position > ?3 - ${PRUNE_EVERY} AND position <= ?3 AND length(${column}) > ?1`,
        agedValueLength,
        quota,
        newestPosition - recentCalls,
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
  const cut = (['input', 'output'] as const).filter((column) => isCut(row[column] ?? ''));
  return {
    id: row.id,
    tool: row.tool,
    ...(row.instance !== null && { instance: row.instance }),
    caller: row.caller,
    ...(row.workflow_node !== null && { workflowNode: row.workflow_node }),
    status: statusOf(row),
    startedAt: new Date(row.started_at).toISOString(),
    ...(row.duration_ms !== null && { durationMs: row.duration_ms }),
    ...(row.waited_ms !== null && { waitedMs: row.waited_ms }),
    ...(row.answered_by !== null && { answeredBy: row.answered_by }),
    ...(row.approval === 'always-allowed' && { alwaysAllowed: true }),
    input: parseUnlessCut(row.input),
    ...(row.output !== null && { output: parseUnlessCut(row.output) }),
    ...(cut.length > 0 && { cut }),
    ...(row.error !== null && { error: JSON.parse(row.error) as ErrorInfo }),
  };
}

function statusOf({ running_in, approval, error }: Row): CallRecord['status'] {
  if (running_in === null) return approval === 'denied' ? 'denied' : error === null ? 'succeeded' : 'failed';
  // A call that was not approved is about to close, and never runs.
  return approval === null || approval === 'approved' || approval === 'always-allowed' ? 'running' : 'waiting';
}

function msSince(start: number): number {
  return Math.round((performance.now() - start) * 100) / 100;
}

function toKeptJson(value: Json): string {
  return truncate(startOfJson(value, CALL_LOG_LIMITS.valueLength), CALL_LOG_LIMITS.valueLength);
}

function parseUnlessCut(json: string): Json {
  return isCut(json) ? json : parseJson(json);
}

function isCut(json: string): boolean {
  return json.endsWith('…');
}

/** The log holds JSON, so a quote or a backslash is looked for as JSON spells it. */
function likePattern(word: string): string {
  return `%${JSON.stringify(word).slice(1, -1).replace(/[%_^]/g, '^$&')}%`;
}

function parseTime(text: string): number {
  const time = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : Number.NaN;
  if (!Number.isNaN(time)) return time;
  throw new PlugyardError('INPUT_INVALID', `${quote(text)} is not a time.`, {
    hint: 'Write it as 2026-03-01T14:30 for local time, or as 2026-03-01T14:30Z for UTC.',
  });
}
