import { formatFailure } from './report.js';
import { runScenario, type ScenarioOptions } from './run-scenario.js';

/** For a test runner: rejects with the failure's place, diff and log. */
export async function assertScenario(dir: string, file: string, options?: ScenarioOptions): Promise<void> {
  const result = await runScenario(dir, file, options);
  if (!result.ok) throw new Error(formatFailure(result));
}
