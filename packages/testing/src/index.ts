export { type DevHost, type DevOptions, openDevHost, type Reload } from './dev/dev-host.js';
export type { FetchFixture, SeenRequest } from './rig/fetch-fixtures.js';
export { assertScenario } from './scenario/assert-scenario.js';
export { formatFailure, toJUnit } from './scenario/report.js';
export { findScenarios, runScenario, type ScenarioOptions, type ScenarioResult } from './scenario/run-scenario.js';
export { openTempHost, type TempHost, type TempHostOptions } from './temp-host.js';
export { type StartOptions, startPlugin, type TestPlugin } from './test-plugin.js';
export type { Check } from './validate/check.js';
export { type ValidateOptions, type Validation, validate } from './validate/validate.js';
