import {
  type Caller,
  type FileIssue,
  type JsonObject,
  PlugyardError,
  success,
  type Tool,
  type ToolResult,
} from '@plugyard/core';
import { checkWorkflow, createMemoryRunStore } from '@plugyard/workflow';

type Handler = (input: JsonObject, caller: Caller) => ToolResult | Promise<ToolResult>;
export type Specs = Record<string, Partial<Tool> & { run?: Handler }>;

/** Tools of the plugin `dev.kit`, behind the `Tools` port. Without `run`, a tool answers with its input. */
export function toolbox(specs: Specs = { echo: {} }) {
  const calls: [tool: string, input: JsonObject][] = [];
  const listed = Object.entries(specs).map(
    ([localName, spec]): Tool => ({
      name: `dev_kit__${localName}`,
      instance: 'dev.kit',
      localName,
      description: '',
      inputSchema: { type: 'object' },
      readOnly: false,
      effects: 'external',
      ...spec,
    }),
  );
  const tools = {
    list: async () => listed,
    async call(name: string, given: unknown, caller: Caller = { role: 'agent' }) {
      const [localName, input] = [name.replace('dev_kit__', ''), given as JsonObject];
      calls.push([localName, input]);
      return specs[localName]?.run?.(input, caller) ?? success(input);
    },
  };
  const check = (source: string | Uint8Array | object) => {
    const text =
      typeof source === 'string' || source instanceof Uint8Array ? source : JSON.stringify(source, null, '\t');
    return checkWorkflow(text, { file: 'flow.yaml', tools });
  };
  const issues = (source: string | Uint8Array | object): Promise<FileIssue[]> =>
    check(source).then(
      () => [],
      (error) => {
        if (error instanceof PlugyardError && error.code === 'WORKFLOW_INVALID') return error.issues ?? [];
        throw error;
      },
    );
  return {
    calls,
    check,
    issues,
    options: { tools, store: createMemoryRunStore(), caller: { role: 'owner' } as const },
  };
}

export function node(tool: string, input: object = {}, needs: string[] = []) {
  return { tool: `dev_kit__${tool}`, input, needs };
}
