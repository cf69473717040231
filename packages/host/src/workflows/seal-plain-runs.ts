import { PlugyardError } from '@plugyard/core';
import type { Parts } from '../parts.js';
import { openRunStore } from './run-store.js';

/** Seals the runs that the first schema kept as plain text. Without the key they stay, until a later start has it. */
export async function sealPlainRuns(parts: Parts): Promise<void> {
  const { database } = parts.context;
  const plain = database.all<{ id: string }>('SELECT id FROM workflow_runs WHERE secrets IS NULL');
  if (plain.length === 0) return;
  try {
    const store = await openRunStore(parts);
    database.commit(() => plain.forEach(({ id }) => store.reseal(id)));
    database.scrub();
  } catch (error) {
    // A home must open whatever is wrong with its key or its disk, and `doctor` explains those.
    if (!(error instanceof PlugyardError)) throw error;
  }
}
