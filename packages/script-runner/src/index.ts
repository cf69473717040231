export { type FindPythonOptions, findPython, type Python, type TextCache } from './find-python.js';
export { createScriptRuntime, type ScriptRuntimeOptions } from './runtime.js';
export { findMissingImports, type MissingImport } from './missing-imports.js';
