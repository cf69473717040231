import { LLMock } from '@copilotkit/aimock';
import { onTestFinished } from 'vitest';
import { TEST_ENV } from '../../../test/support/host.ts';

/** An `input` that is a string is sent as it is. */
type Reply = string | { tool: string; input?: object | string };

/** A Chat Completions server on loopback. `answer` gets the text of the request's last message, and may take its time. */
export async function serveModel(answer: (last: string, request: any) => Reply | Promise<Reply>) {
  const mock = new LLMock({ port: 0, host: '127.0.0.1' });
  /** Whole, where the mock's own journal cuts a large one. */
  const requests: any[] = [];
  mock.on({ predicate: (request) => request.messages.length > 0 }, async (request: any) => {
    requests.push(request);
    const { content } = request.messages.at(-1);
    const reply = await answer(typeof content === 'string' ? content : content[0].text, request);
    if (typeof reply === 'string') return { content: reply };
    const { tool: name, input = {} } = reply;
    return { toolCalls: [{ name, arguments: typeof input === 'string' ? input : JSON.stringify(input) }] };
  });
  await mock.start();
  onTestFinished(() => void mock.stop());
  const variables = { OPENAI_API_KEY: 'sk-test-model-key', OPENAI_BASE_URL: `${mock.url}/v1` };
  return { mock, requests, variables, env: { ...TEST_ENV, ...variables } as Record<string, string> };
}
