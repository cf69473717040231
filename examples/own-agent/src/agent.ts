import { type Agent, type OpenAiTools, type Tools, type Turn, toErrorInfo } from '@plugyard/core';
import { toOpenAiTools } from '@plugyard/host';

const MAX_STEPS = 10;

interface Server {
  baseUrl: string;
  apiKey: string;
  model: string;
}

interface Message {
  role: string;
  content: string | null;
  tool_calls?: Parameters<OpenAiTools['run']>[0][];
}

/** An agent with no framework: `fetch`, a loop, and a history in memory. */
export function createPlainAgent(tools: Tools, server: Server): Agent {
  const histories = new Map<string, Message[]>();

  async function answer({ chatId, text, caller, signal }: Turn): Promise<string> {
    // The bridge gives a caller only to those who may use tools, and its approver asks in the owner's chat.
    const offered = caller && (await toOpenAiTools(tools, { ...caller, signal }));
    const messages = [...(histories.get(chatId) ?? []), { role: 'user', content: text }];
    for (let step = 0; step < MAX_STEPS; step++) {
      const reply = await complete(
        server,
        { messages, ...(offered?.tools.length && { tools: offered.tools }) },
        signal,
      );
      messages.push(reply);
      if (!offered || !reply.tool_calls?.length) {
        histories.set(chatId, messages);
        return reply.content ?? '';
      }
      for (const call of reply.tool_calls) messages.push(await offered.run(call));
    }
    throw new Error(`There was no answer after ${MAX_STEPS} steps.`);
  }

  return {
    runTurn: (turn) =>
      answer(turn).then(
        (text) => ({ text, assets: [] }),
        (error: unknown) => ({ text: '', assets: [], error: toErrorInfo(error, 'PROVIDER_FAILED') }),
      ),
    reset: (chatId) => void histories.delete(chatId),
  };
}

async function complete({ baseUrl, apiKey, model }: Server, request: object, signal: AbortSignal): Promise<Message> {
  const response = await fetch(`${baseUrl}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model, ...request }),
    signal,
  });
  if (!response.ok) throw new Error(`The model's server answered ${response.status}.`);
  const { choices } = (await response.json()) as { choices: [{ message: Message }] };
  return choices[0].message;
}
