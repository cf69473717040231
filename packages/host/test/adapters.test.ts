import { toAiSdkTools, toAnthropicTools, toOpenAiTools } from '@plugyard/host';
import { expect, test } from 'vitest';
import { openHost } from '../../../test/support/host.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';

test("each adapter lists the host's tools in its own shape, and calls them as an agent", async () => {
  const { host, install } = await openHost();
  const schema = { type: 'object', properties: { text: { type: 'string' } } };
  await install({
    'mercury-plugin.json': mercuryManifest({
      contributes: {
        tools: [
          { name: 'echo', description: 'Echoes.', readOnly: true },
          { name: 'wipe', description: 'Wipes.' },
        ],
      },
    }),
    'index.mjs': `export function activate(ctx) {
      for (const name of ['echo', 'wipe'])
        ctx.tools.register({ name, inputSchema: ${JSON.stringify(schema)}, execute: ({ text }) => text });
    }`,
  });

  const openAi = await toOpenAiTools(host.tools);
  expect(openAi.tools[0]).toEqual({
    type: 'function',
    function: { name: 'demo__echo', description: 'Echoes.', parameters: schema },
  });
  const run = (json: string) => openAi.run({ id: 'c1', function: { name: 'demo__echo', arguments: json } });
  expect(await run('{"text":"hi"}')).toEqual({ role: 'tool', tool_call_id: 'c1', content: 'hi' });
  expect((await run('{"text":')).content).toContain('not valid JSON');

  const anthropic = await toAnthropicTools(host.tools);
  expect(anthropic.tools[0]).toEqual({ name: 'demo__echo', description: 'Echoes.', input_schema: schema });
  expect(await anthropic.run({ id: 'u1', name: 'demo__wipe', input: {} })).toMatchObject({
    tool_use_id: 'u1',
    is_error: true,
    content: [{ text: expect.stringContaining('needs approval') }],
  });

  const { demo__echo: echo } = await toAiSdkTools(host.tools, (given) => given);
  const output = await echo!.execute({ text: 'hi' }, {});
  expect(echo!.toModelOutput({ output })).toEqual({ type: 'text', value: 'hi' });
});
