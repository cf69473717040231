import { type JsonObject, parseJson, PlugyardError, stringifyJson, toErrorInfo } from '@plugyard/core';
import type { Vault } from '@plugyard/secrets-store';
import type { NodeState, Run, RunStatus, RunStore, Workflow } from '@plugyard/workflow';
import type { Configurations } from '../instances/configuration.js';
import type { Registry } from '../instances/registry.js';
import { Masks, type Secret } from '../settings/masks.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { Workspace } from '../store/workspace.js';

/** Of runs that succeeded, only this many are kept. The others stay, since they can be resumed. */
export const SUCCEEDED_RUNS_KEPT = 1000;

interface Row {
  created_at: string;
  status: RunStatus;
  inputs: string;
  workflow: string;
  secrets: string | null;
}

export interface RunStoreDeps {
  database: Database;
  workspace: Workspace;
  registry: Registry;
  secrets: Secrets;
  configurations: Configurations;
}

export async function openRunStore(deps: RunStoreDeps): Promise<SealedRunStore> {
  const { registry, configurations, secrets } = deps;
  const vault = await secrets.unlock();
  // A run may be given any plugin's secret, and pass it to any other. An instance that cannot be opened adds none.
  const opened = await Promise.allSettled(registry.all().map((instance) => configurations.of(instance)));
  const known = opened.flatMap((config) => (config.status === 'fulfilled' ? config.value.masks.secrets : []));
  return new SealedRunStore(deps, vault, new Masks(known));
}

/**
 * Stores one run, whose data is never masked and is therefore sealed. The secrets that the data holds are stored with
 * it, so that they are still masked on display after the owner has changed them.
 */
export class SealedRunStore implements RunStore {
  /** For showing the run. `load` adds the secrets that were stored with it. */
  readonly masks: Masks;
  readonly #deps: RunStoreDeps;
  readonly #vault: Vault;
  #held: Secret[] = [];

  constructor(deps: RunStoreDeps, vault: Vault, masks: Masks) {
    this.#deps = deps;
    this.#vault = vault;
    this.masks = masks;
  }

  create(run: Run): void {
    const { id, createdAt, status, workflow } = run;
    const { database, workspace, registry } = this.#deps;
    // Inside a transaction, the registry would drop all that it has read.
    const called = new Set(workflow.nodes.map(({ tool }) => registry.findByTool(tool)?.instance.id));
    database.commitUncached(() => {
      const sql = `INSERT INTO workflow_runs VALUES (?, ?, ?, ?, ?, ?, '', '', '')`;
      database.run(sql, id, createdAt, status, workspace.id, workflow.name ?? workflow.file, workflow.nodes.length);
      this.#saveDefinition(run);
      for (const instance of called) this.#link(id, instance);
      database.run(
        `DELETE FROM workflow_runs WHERE id IN
         (SELECT id FROM workflow_runs WHERE status = 'succeeded' ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
        SUCCEEDED_RUNS_KEPT,
      );
    });
  }

  saveNode(runId: string, node: NodeState): void {
    const { database } = this.#deps;
    database.commitUncached(() => {
      // A plugin may have been purged meanwhile, and this run with it.
      const sql = 'REPLACE INTO workflow_nodes SELECT id, ?, ?, ? FROM workflow_runs WHERE id = ?';
      database.run(sql, node.id, node.status, this.#seal(runId, 'node', node), runId);
      const found = node.status === 'succeeded' ? this.masks.foundIn(node.outputs, 'data') : [];
      if (found.length > 0) this.#saveSecrets(runId, found);
    });
  }

  saveStatus(runId: string, status: RunStatus): void {
    const { database } = this.#deps;
    database.commitUncached(() => database.run('UPDATE workflow_runs SET status = ? WHERE id = ?', status, runId));
  }

  load(runId: string): Run | undefined {
    const { database, registry, secrets } = this.#deps;
    const row = database.get<Row>('SELECT * FROM workflow_runs WHERE id = ?', runId);
    if (!row) return undefined;
    const open = <T>(part: string, stored: string): T =>
      parseJson<T>(row.secrets === null ? stored : this.#open(runId, part, stored));
    const isUnmasked = ({ instance, name }: Secret): boolean => {
      const owner = instance && registry.find(instance);
      return owner ? secrets.unmasked(owner).includes(name) : false;
    };
    this.#held = open<Secret[]>('secrets', row.secrets ?? '[]');
    this.masks.add(this.#held.filter((secret) => !isUnmasked(secret)));
    const sql = 'SELECT state FROM workflow_nodes WHERE run = ? ORDER BY rowid';
    return {
      id: runId,
      createdAt: row.created_at,
      status: row.status,
      workflow: open<Workflow>('workflow', row.workflow),
      inputs: open<JsonObject>('inputs', row.inputs),
      nodes: database.all<{ state: string }>(sql, runId).map(({ state }) => open<NodeState>('node', state)),
    };
  }

  /** Writes a stored run again, which seals one that was plain. */
  reseal(runId: string): void {
    this.#deps.database.commit(() => {
      const run = this.load(runId);
      if (!run) return;
      this.#saveDefinition(run);
      for (const node of run.nodes) this.saveNode(runId, node);
    });
  }

  #saveDefinition({ id, inputs, workflow }: Run): void {
    const sql = 'UPDATE workflow_runs SET inputs = ?, workflow = ? WHERE id = ?';
    this.#deps.database.run(sql, this.#seal(id, 'inputs', inputs), this.#seal(id, 'workflow', workflow), id);
    const given = [inputs, workflow.inputs, workflow.nodes.map((node) => node.input)];
    this.#saveSecrets(id, this.masks.foundIn(given, 'log'));
  }

  #saveSecrets(runId: string, found: Secret[]): void {
    this.#held.push(...found.filter(({ value }) => !this.#held.some((held) => held.value === value)));
    const sql = 'UPDATE workflow_runs SET secrets = ? WHERE id = ?';
    this.#deps.database.run(sql, this.#seal(runId, 'secrets', this.#held), runId);
    for (const { instance } of found) this.#link(runId, instance);
  }

  /** So that a purge of the instance takes the run with it. */
  #link(runId: string, instance: string | undefined): void {
    const sql = 'INSERT OR IGNORE INTO workflow_instances SELECT id, ? FROM workflow_runs WHERE id = ?';
    if (instance) this.#deps.database.run(sql, instance, runId);
  }

  #seal(runId: string, part: string, value: unknown): string {
    return this.#vault.seal(stringifyJson(value), ['workflow', runId, part]);
  }

  #open(runId: string, part: string, sealed: string): string {
    try {
      return this.#vault.open(sealed, ['workflow', runId, part]);
    } catch (cause) {
      const { code } = toErrorInfo(cause);
      const reason = code === 'KEY_UNAVAILABLE' ? 'was sealed with another key' : 'is damaged';
      const hint = 'Restore the key and the store that were in use then, or run the workflow anew.';
      throw new PlugyardError(code, `The run ${runId} ${reason}.`, { hint, cause });
    }
  }
}
