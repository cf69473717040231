import { PlugyardError } from '@plugyard/core';
import type { RunStatus } from '@plugyard/workflow';
import type { Database } from '../store/database.js';
import type { Workspace } from '../store/workspace.js';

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

interface Deps {
  database: Database;
  workspace: Workspace;
}

/** What can be done with stored runs without the key that seals their content. */
export class RunIndex {
  readonly #deps: Deps;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** Newest first. */
  list(limit: number): RunSummary[] {
    const sql = `SELECT id, name, created_at, status, running_in, node_count,
      (SELECT count(*) FROM workflow_nodes WHERE run = id AND workflow_nodes.status = 'succeeded') AS finished
      FROM workflow_runs ORDER BY rowid DESC LIMIT ?`;
    return this.#deps.database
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
    const { database, workspace } = this.#deps;
    const { id } = workspace;
    database.batch(() => {
      if (this.isRunning(runId))
        throw new PlugyardError('ALREADY_EXISTS', `The run ${runId} is still going on.`, {
          hint: 'Wait for it to end.',
        });
      database.run('UPDATE workflow_runs SET running_in = ? WHERE id = ?', id, runId);
    });
  }

  /** Whether a living process runs it now. */
  isRunning(runId: string): boolean {
    const row = this.#deps.database.get<Row>('SELECT running_in FROM workflow_runs WHERE id = ?', runId);
    return row !== undefined && this.#isHeld(row);
  }

  release(runId: string): void {
    this.#deps.database.run('UPDATE workflow_runs SET running_in = NULL WHERE id = ?', runId);
  }

  #isHeld({ running_in: host }: Row): boolean {
    return host !== null && this.#deps.workspace.isAlive(host);
  }
}
