export { openTempHost, type TempHost, type TempHostOptions } from './temp-host.js';
export type { Check } from './validate/check.js';
export { type ValidateOptions, type Validation, validate } from './validate/validate.js';
