import { type JsonObject, parseJson, PlugyardError, stringifyJson } from '@plugyard/core';
import type { NodeState, Run, RunStatus, RunStore, Workflow } from '@plugyard/workflow';
import type { Context } from '../context.js';

/** Of runs that succeeded, only this many are kept. The others stay, since they can be resumed. */
const SUCCEEDED_RUNS_KEPT = 1000;

export interface RunSummary {
  id: string;
  name: string;
  createdAt: string;
  /** `interrupted`: the process that ran it has gone. */
  status: RunStatus | 'interrupted';
  nodes: number;
  finished: number;
}

interface Row {
  id: string;
  created_at: string;
  status: RunStatus;
  running_in: string | null;
}

export class SqliteRunStore implements RunStore {
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  create({ id, createdAt, workflow, inputs, status }: Run): void {
    const { database, workspace } = this.#context;
    database.commit(() => {
      const sql = 'INSERT INTO workflow_runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)';
      database.run(
        sql,
        id,
        createdAt,
        status,
        workspace.id,
        workflow.name ?? workflow.file,
        workflow.nodes.length,
        stringifyJson(inputs),
        stringifyJson(workflow),
      );
      database.run(
        `DELETE FROM workflow_runs WHERE id IN
         (SELECT id FROM workflow_runs WHERE status = 'succeeded' ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
        SUCCEEDED_RUNS_KEPT,
      );
    });
  }

  saveNode(runId: string, node: NodeState): void {
    const { database } = this.#context;
    database.commit(() =>
      database.run('REPLACE INTO workflow_nodes VALUES (?, ?, ?, ?)', runId, node.id, node.status, stringifyJson(node)),
    );
  }

  saveStatus(runId: string, status: RunStatus): void {
    const { database } = this.#context;
    database.commit(() => database.run('UPDATE workflow_runs SET status = ? WHERE id = ?', status, runId));
  }

  load(runId: string): Run | undefined {
    const { database } = this.#context;
    const row = database.get<Row & { inputs: string; workflow: string }>(
      'SELECT * FROM workflow_runs WHERE id = ?',
      runId,
    );
    if (!row) return undefined;
    const nodes = database.all<{ state: string }>(
      'SELECT state FROM workflow_nodes WHERE run = ? ORDER BY rowid',
      runId,
    );
    return {
      id: row.id,
      createdAt: row.created_at,
      status: row.status,
      workflow: parseJson<Workflow>(row.workflow),
      inputs: parseJson<JsonObject>(row.inputs),
      nodes: nodes.map(({ state }) => parseJson<NodeState>(state)),
    };
  }

  /** Newest first. */
  list(limit: number): RunSummary[] {
    const sql = `SELECT id, name, created_at, status, running_in, node_count,
      (SELECT count(*) FROM workflow_nodes WHERE run = id AND workflow_nodes.status = 'succeeded') AS finished
      FROM workflow_runs ORDER BY rowid DESC LIMIT ?`;
    return this.#context.database
      .all<Row & { name: string; node_count: number; finished: number }>(sql, limit)
      .map((row) => ({
        id: row.id,
        name: row.name,
        createdAt: row.created_at,
        status: row.status === 'running' && !this.#isHeld(row) ? 'interrupted' : row.status,
        nodes: row.node_count,
        finished: row.finished,
      }));
  }

  /** Makes this process the one that runs it, until `release`. */
  claim(runId: string): void {
    const { database, workspace } = this.#context;
    const { id } = workspace;
    database.batch(() => {
      const row = database.get<Row>('SELECT running_in FROM workflow_runs WHERE id = ?', runId);
      if (row && this.#isHeld(row))
        throw new PlugyardError('ALREADY_EXISTS', `The run ${runId} is still going on.`, {
          hint: 'Wait for it to end.',
        });
      database.run('UPDATE workflow_runs SET running_in = ? WHERE id = ?', id, runId);
    });
  }

  release(runId: string): void {
    this.#context.database.run('UPDATE workflow_runs SET running_in = NULL WHERE id = ?', runId);
  }

  #isHeld({ running_in: host }: Row): boolean {
    return host !== null && this.#context.workspace.isAlive(host);
  }
}
