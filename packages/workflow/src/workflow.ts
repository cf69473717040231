import type { JsonObject } from '@plugyard/core';

/** A checked workflow. It is JSON for `stringifyJson`, and holds all that a run needs, so a run outlives its file. */
export interface Workflow {
  file: string;
  name?: string;
  /** Each input with its default. `null` means that every run must give it. */
  inputs: JsonObject;
  /** In the order of the file. */
  nodes: WorkflowNode[];
}

export interface WorkflowNode {
  id: string;
  line: number;
  /** The tool's `name`, however the file spelt it. */
  tool: string;
  /** What the tool calls itself as a node. */
  label: string;
  readOnly: boolean;
  /** With its references still in it. */
  input: JsonObject;
  /** The JSON types that the tool takes for each key of `input`. An empty list admits any. */
  inputTypes: Record<string, string[]>;
  /** The keys to take from the result. Absent: the whole result is `output`. */
  outputs?: string[];
  /** The nodes that must succeed first: those under `needs` and those that `input` refers to. */
  needs: string[];
}
