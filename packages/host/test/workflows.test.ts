import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { modulePlugin, stepPlugin, THREE_STEPS } from './sample-plugins.ts';

const SOURCE = { file: 'steps.yaml', text: THREE_STEPS };

async function withSteps() {
  const opened = await openHost();
  await opened.install(stepPlugin());
  const data = join(opened.home, 'data/demo');
  return {
    ...opened,
    data,
    steps: () => (existsSync(join(data, 'steps')) ? readFileSync(join(data, 'steps'), 'utf8') : ''),
  };
}

test('tools of both formats are nodes, and each is a logged call', async () => {
  const { host, install } = await withSteps();
  await install(modulePlugin('1.2.3', { id: 'other' }));
  const nodes = {
    about: { tool: 'other__about' },
    a: { tool: 'demo__run', input: { name: 'a', text: 'v{{about.output.version}}' } },
  };
  const run = await host.workflows.run({ file: 'both.json', text: JSON.stringify({ nodes }) });
  expect(run.nodes.at(-1)).toMatchObject({ outputs: { text: 'v1.2.3a' } });
  expect((await host.calls.list()).map(({ tool, caller }) => `${tool} ${caller}`)).toEqual([
    'demo__run workflow',
    'other__about workflow',
  ]);
});

test('a mistake is found with its line before any node runs', async () => {
  const { host, steps } = await withSteps();
  await expect(host.workflows.run({ ...SOURCE, text: THREE_STEPS.replace('b.text', 'b.txt') })).rejects.toMatchObject({
    code: 'WORKFLOW_INVALID',
    issues: [{ file: 'steps.yaml', line: 7 }],
  });
  expect([steps(), await host.workflows.runs()]).toEqual(['', []]);
});

test('a plugin that is turned off is named as the reason for an unknown tool', async () => {
  const { host } = await withSteps();
  await host.plugins.disable('demo');
  await expect(host.workflows.check(SOURCE)).rejects.toMatchObject({
    remedy: { action: 'enable', instance: 'demo' },
  });
});

test('a failed run resumes in another host, without repeating a finished node', async () => {
  const { host, home, data, steps } = await withSteps();
  writeFiles(data, { 'fail-b': '' });
  const { id } = await host.workflows.run(SOURCE, { inputs: { start: '#' } });
  await host.close();
  rmSync(join(data, 'fail-b'));

  const { workflows } = (await openHost({ home })).host;
  expect(await workflows.runs()).toMatchObject([{ id, status: 'failed', nodes: 3, finished: 1 }]);
  expect((await workflows.resume(id)).nodes.at(-1)).toMatchObject({ outputs: { text: '#abc' } });
  expect(steps()).toBe('a b b c ');
});

test('a run that is going on cannot be resumed beside itself', async () => {
  const { host, data, steps } = await withSteps();
  writeFiles(data, { 'hold-a': '' });
  const running = host.workflows.run(SOURCE);
  await expect.poll(steps).toBe('a ');
  const [run] = await host.workflows.runs();
  await expect(host.workflows.resume(run!.id)).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
  rmSync(join(data, 'hold-a'));
  expect([(await running).status, steps()]).toEqual(['succeeded', 'a b c ']);
});
