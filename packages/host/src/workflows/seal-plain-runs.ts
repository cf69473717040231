import { PlugyardError } from '@plugyard/core';
import { openRunStore, type RunStoreDeps } from './run-store.js';

/** Seals the runs that the first schema kept as plain text. Without the key they stay, until a later start has it. */
export async function sealPlainRuns(deps: RunStoreDeps): Promise<void> {
  const { database } = deps;
  const plain = database.all<{ id: string }>('SELECT id FROM workflow_runs WHERE secrets IS NULL');
  if (plain.length === 0) return;
  try {
    const store = await openRunStore(deps);
    database.commit(() => plain.forEach(({ id }) => store.reseal(id)));
    database.scrub();
  } catch (error) {
    // A home must open whatever is wrong with its key or its disk, and `doctor` explains those.
    if (!(error instanceof PlugyardError)) throw error;
  }
}
