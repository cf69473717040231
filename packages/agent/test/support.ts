import { LLMock } from '@copilotkit/aimock';
import { type AgentOptions, createAgent } from '@plugyard/agent';
import { type Caller, memoryRecords, type Tool, type ToolResult, type Turn } from '@plugyard/core';
import { onTestFinished } from 'vitest';

export const KEY = 'sk-test-0123456789';
export const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
export const PHOTO = { name: 'cat.png', mimeType: 'image/png', bytes: PNG };

type Handlers = Record<string, (input: any, caller: Caller) => ToolResult | Promise<ToolResult>>;

/** An agent on a model server on loopback. A tool whose name starts with `read` is read-only. */
export async function openAgent(handlers: Handlers = {}, options: Partial<AgentOptions> = {}) {
  const model = new LLMock({ port: 0, host: '127.0.0.1' });
  await model.start();
  onTestFinished(() => model.stop());
  const all = Object.keys(handlers).map(
    (name): Tool => ({
      name,
      instance: 'demo',
      localName: name,
      description: `The ${name} tool.`,
      inputSchema: { type: 'object', properties: { extra: { type: 'object' } } },
      readOnly: name.startsWith('read'),
      effects: 'none',
    }),
  );
  const settings: AgentOptions = {
    records: memoryRecords(),
    providers: () => [{ id: 'openai', baseUrl: `${model.url}/v1`, apiKey: KEY }],
    tools: {
      list: async (caller) => all.filter((tool) => tool.readOnly || !caller?.readOnly),
      call: async (name, input, caller) => handlers[name]!(input, caller!),
    },
    ...options,
  };
  const agent = createAgent(settings);
  return {
    model,
    agent,
    settings,
    say: (text: string, more: Partial<Turn> = {}) =>
      agent.runTurn({ chatId: 'chat', text, caller: { role: 'agent' }, signal: new AbortController().signal, ...more }),
    requests: () => model.getRequests().map(({ body }) => body as any),
  };
}

export const calls = (...names: string[]) => ({ toolCalls: names.map((name) => ({ name, arguments: '{"n":1}' })) });
export const holds = (request: unknown, text: string) => JSON.stringify(request).includes(text);
