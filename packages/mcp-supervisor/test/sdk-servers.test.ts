import { realpathSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Progress } from '@plugyard/core';
import { expect, test, vi } from 'vitest';
import { launchFor } from '../../../test/support/launch.ts';
import { bundled, failed, startLaunch, stdioManifest } from './support.ts';

test.each([
  { legacy: 'serve', starts: 1 },
  { legacy: 'reject', starts: 2 },
])('a 2.x server set to $legacy initialize works after $starts start(s)', async ({ legacy, starts }) => {
  const { launch, seen } = await launchFor(
    bundled(`import { serveStdio } from '@modelcontextprotocol/server/stdio';
      import { modernServer } from './fixtures/modern-server.ts';
      serveStdio(() => modernServer(console.error), { legacy: '${legacy}' });`),
  );
  const spawn = vi.spyOn(launch.sandbox, 'spawn');
  const { call, toolNames } = await startLaunch(launch);
  expect(spawn).toHaveBeenCalledTimes(starts);
  expect(await call('echo', { text: 'hi' })).toEqual({ ok: true, text: 'hi' });

  await call('grow');
  await expect.poll(() => seen.changes).toBe(1);
  expect(await toolNames()).toEqual(['echo', 'grow', 'wait', 'grown']);

  const controller = new AbortController();
  const waiting = call('wait', {}, { signal: controller.signal });
  await expect.poll(() => seen.logs).toContain('debug: waiting');
  controller.abort();
  expect(await waiting).toMatchObject(failed('CANCELLED'));
  await expect.poll(() => seen.logs).toContain('debug: cancelled');
});

test('the published server-everything runs from a manifest alone', async () => {
  const path = (relative: string) => realpathSync(fileURLToPath(new URL(relative, import.meta.url)));
  const entry = path('../node_modules/@modelcontextprotocol/server-everything/dist/index.js');
  const { launch } = await launchFor(stdioManifest(process.execPath, entry));
  const spawn = launch.sandbox.spawn.bind(launch.sandbox);
  launch.sandbox.spawn = (spec) => spawn({ ...spec, access: { read: [path('../../../node_modules')] } });
  const { call, toolNames } = await startLaunch(launch);

  expect(await toolNames()).toEqual(expect.arrayContaining(['echo', 'get-tiny-image']));
  expect(await call('get-tiny-image')).toMatchObject({ ok: true, images: [{ mimeType: 'image/png' }] });
  expect(await call('get-structured-content', { location: 'Chicago' })).toMatchObject({
    data: { humidity: expect.any(Number) },
  });
  const progress: Progress[] = [];
  await call(
    'trigger-long-running-operation',
    { duration: 0.02, steps: 2 },
    { onProgress: (step) => progress.push(step) },
  );
  expect(progress).toEqual([{ fraction: 0.5 }, { fraction: 1 }]);
});
