import { expect, test } from 'vitest';
import { ECHO_SERVER } from '../../../test/support/echo-server.ts';
import { openHost } from '../../../test/support/host.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';

test("a Mercury server's instructions are listed while one of its tools is switched on", async () => {
  const { host, install } = await openHost();
  const server = { command: 'node', args: ['server.mjs'] };
  const contributes = { tools: [{ name: 'echo', description: 'Echoes.' }] };
  await install({ 'mercury-plugin.json': mercuryManifest({ server, contributes }), 'server.mjs': ECHO_SERVER });
  expect(await host.content.list()).toMatchObject([{ instance: 'demo', instructions: 'Echo first.', prompts: [] }]);
  await host.tools.set('demo__echo', 'off');
  expect(await host.content.list()).toEqual([]);
});
