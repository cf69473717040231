import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from 'vitest';
import { nodeOnLoopbackOnly } from '../../../scripts/loopback-only.mjs';
import { openDaemon } from '../../../test/support/daemon.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';
import { lacksJail } from '../../../test/support/programs.ts';
import { type ClientOptions, connectClient, connectNew, connectOld } from './gateway-support.ts';

const path = (relative: string) => realpathSync(fileURLToPath(new URL(relative, import.meta.url)));
const SERVER = {
  command: process.execPath,
  args: [path('../node_modules/@modelcontextprotocol/server-everything/dist/index.js')],
};
const MODULES = path('../../../node_modules');

const OPTIONS: ClientOptions = {
  query: { plugin: 'everything' },
  capabilities: { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} },
  onForm: ({ mode }) => (mode === 'url' ? { action: 'accept' } : { action: 'accept', content: { name: 'Ada' } }),
  onRequest: ({ method, params }) =>
    method === 'roots/list'
      ? { roots: [{ uri: `file://${MODULES}/.pnpm`, name: 'Modules' }] }
      : { role: 'assistant', model: 'stand-in', content: params.messages[0].content },
};

const CALLS: Record<string, object> = {
  echo: { message: 'Hello' },
  'get-sum': { a: 'not a number', b: 2 },
  'get-annotated-message': { messageType: 'error', includeImage: true },
  'get-resource-links': { count: 2 },
  'get-resource-reference': { resourceType: 'Text', resourceId: 1 },
  'get-structured-content': { location: 'Chicago' },
  'get-tiny-image': {},
  'gzip-file-as-resource': { name: 'a.gz', data: 'data:text/plain;base64,aGk=', outputType: 'resource' },
  'trigger-long-running-operation': { duration: 0.02, steps: 2 },
  'trigger-sampling-request': { prompt: 'Hello' },
  'trigger-elicitation-request': {},
  'trigger-url-elicitation': { url: 'https://example.com/consent', elicitationId: 'one' },
  'get-roots-list': {},
};

/** All that a client can learn of the server, but for the clock's time and what the gateway must say in its own name. */
async function survey({ client, call }: { client: any; call: (name: string, input: object) => Promise<any> }) {
  // The server adds the tools that depend on the client once it has been initialized.
  await expect
    .poll(async () => (await client.listTools()).tools.map(({ name }: any) => name))
    .toEqual(expect.arrayContaining(Object.keys(CALLS)));
  const { resources } = await client.listResources();
  const ref = { type: 'ref/prompt', name: 'completable-prompt' };
  const found: Record<string, any> = {
    instructions: client.getInstructions(),
    // Whether a tool is read-only is the owner's word, and a task is the gateway's business.
    tools: (await client.listTools()).tools.map(({ execution: _execution, annotations, ...tool }: any) => ({
      ...tool,
      annotations: { ...annotations, readOnlyHint: undefined },
    })),
    prompts: (await client.listPrompts()).prompts,
    resources,
    templates: (await client.listResourceTemplates()).resourceTemplates,
    document: (await client.readResource({ uri: resources[0].uri })).contents,
    fromTemplate: (await client.readResource({ uri: 'demo://resource/dynamic/text/3' })).contents,
    prompt: (await client.getPrompt({ name: 'resource-prompt', arguments: { resourceType: 'Text', resourceId: '2' } }))
      .messages,
    completion: (await client.complete({ ref, argument: { name: 'department', value: 'E' } })).completion,
  };
  for (const [name, input] of Object.entries(CALLS)) {
    const { content, structuredContent, isError } = await call(name, input);
    // The host checks an input first, and words the refusal itself.
    found[name] = name === 'get-sum' ? { isError } : { content, structuredContent, isError };
  }
  return JSON.parse(JSON.stringify(found).replace(/\d+:\d+:\d+(\s[AP]M)?/g, 'TIME'));
}

test.skipIf(await lacksJail())(
  'server-everything is the same through the gateway as it is directly, to both clients, and its task runs',
  async () => {
    const daemon = await openDaemon();
    const runtime = { kind: 'mcp', ...SERVER };
    const tools = { expose: 'all', default_effects: 'none' };
    await daemon.install({
      'mosael.plugin.json': mosaelManifest({ id: 'everything', permissions: [], runtime, tools }),
    });
    await daemon.api.plugins.grant('everything', { read: [MODULES], sampling: true });
    await daemon.api.plugins.enable('everything');
    const [command, args] = nodeOnLoopbackOnly(...SERVER.args) as [string, string[]];
    const direct = { command, args, stderr: 'ignore' as const };
    const [oldDirect, newDirect, oldClient, newClient] = await Promise.all([
      connectOld(new OldStdio(direct), OPTIONS).then(survey),
      connectNew(new StdioClientTransport(direct), OPTIONS, 'legacy').then(survey),
      connectClient('1.x over HTTP', daemon, OPTIONS),
      connectClient('2.x over HTTP', daemon, OPTIONS),
    ]);

    expect(oldDirect.tools.length).toBeGreaterThan(15);
    expect(oldDirect['get-roots-list'].content[0].text).toContain('Modules');
    expect(await survey(oldClient)).toEqual(oldDirect);
    // The first survey has left a resource behind in the shared server.
    const surveyed = await survey(newClient);
    expect({ ...surveyed, resources: surveyed.resources.filter(({ name }: any) => name !== 'a.gz') }).toEqual(
      newDirect,
    );

    const researcher = await connectClient('2.x over HTTP', daemon, {
      query: OPTIONS.query,
      onForm: () => ({ action: 'accept', content: { interpretation: 'snake' } }),
    });
    const report = await researcher.call('simulate-research-query', { topic: 'python', ambiguous: true });
    expect(report.content[0].text).toContain('Research Report: python (snake)');
  },
);
