export { findProgram } from './find-program.js';
export { inheritedVariables } from './inherited-variables.js';
export { type Enforcement, enforcementOf, type JailOptions, type PortReport } from './jail/options.js';
export { type JailStatus, probeJail } from './jail/probe.js';
export { type EnvironmentValues, pluginEnvironment } from './plugin-environment.js';
export { createSandbox, type ProcessSandbox, type SandboxOptions } from './sandbox.js';
