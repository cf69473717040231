export { type CheckOptions, checkWorkflow } from './check/check-workflow.js';
export { sentInput } from './run/fill-input.js';
export { createMemoryRunStore } from './run/memory-store.js';
export { resumeWorkflow, runWorkflow } from './run/run-workflow.js';
export type { NodeState, ResumeOptions, Run, RunEvent, RunOptions, RunStatus, RunStore } from './run/types.js';
export type { Workflow, WorkflowNode } from './workflow.js';
