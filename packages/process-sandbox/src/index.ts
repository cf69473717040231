export { findProgram } from './find-program.js';
export { inheritedVariables } from './inherited-variables.js';
export type { JailOptions } from './jail/options.js';
export { type JailStatus, probeJail } from './jail/probe.js';
export { createSandbox, type ProcessSandbox, type SandboxOptions } from './sandbox.js';
