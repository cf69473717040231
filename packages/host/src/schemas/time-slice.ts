import { createContext, Script } from 'node:vm';
import { lazy } from '@plugyard/core';

const watchdog = lazy(() => ({ context: createContext(), script: new Script('work()') }));

/** Runs synchronous `work`, and gives it up after `ms`, even inside a regular expression. Undefined if it did. */
export function withinSlice<T extends object>(ms: number, work: () => T): T | undefined {
  const { context, script } = watchdog();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: ms }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}
