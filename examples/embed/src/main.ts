import { createInterface } from 'node:readline/promises';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { type Approver, createHost, toAiSdkTools } from '@plugyard/host';
import { generateText, jsonSchema, stepCountIs } from 'ai';

const [home, source, prompt] = process.argv.slice(2);
const { OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: apiKey, MODEL: modelName } = process.env;
if (!home || !source || !prompt) throw new Error('Give a home folder, a plugin and a prompt.');
if (!baseURL || !modelName)
  throw new Error('Set OPENAI_BASE_URL and MODEL, and OPENAI_API_KEY if the server needs it.');

// Asked before the model runs a tool that has effects.
const approver: Approver = {
  async ask({ tool, input }, signal) {
    const terminal = createInterface(process.stdin, process.stderr);
    const answer = terminal.question(`Run ${tool.name} ${JSON.stringify(input)}? [y/N] `, { signal });
    return (await answer.finally(() => terminal.close())) === 'y' ? 'once' : 'deny';
  },
};

await using host = await createHost({ home, approver });
await host.plugins.install(source);

const { text } = await generateText({
  model: createOpenAICompatible({ name: 'server', baseURL, apiKey }).chatModel(modelName),
  tools: await toAiSdkTools(host.tools, jsonSchema),
  stopWhen: stepCountIs(10),
  prompt,
});
console.log(text);
