import { inflateSync } from 'node:zlib';
import type { ToolResult } from '@plugyard/core';
import { expect, test } from 'vitest';
import { hostWith } from './example-host.ts';

const INK = 3;

function imageOf(result: ToolResult) {
  if (!result.ok) throw new Error(result.error.message);
  const png = Buffer.from(result.images?.[0]?.data ?? '', 'base64');
  const rows = inflateSync(png.subarray(png.indexOf('IDAT') + 4));
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const inkAt = (x: number) => rows.filter((colour, at) => colour === INK && at % (width + 1) === x + 1).length;
  const paper = png.subarray(png.indexOf('PLTE') + 4).toString('hex', 0, 3);
  return { width, height, inkAt, paper, hasInk: rows.includes(INK) };
}

test('bars are as tall as their values, in a PNG beside a summary', async () => {
  const { call } = await hostWith('charts');
  const result = await call('plot', { values: [10, 40], kind: 'bar' });
  expect(result).toMatchObject({
    text: expect.stringContaining('Count 2, lowest 10, highest 40, mean 25.'),
    images: [{ mimeType: 'image/png' }],
  });
  const { width, height, inkAt } = imageOf(result);
  expect([width, height]).toEqual([800, 400]);
  expect(inkAt(600) / inkAt(280)).toBeCloseTo(4, 1);
});

test('any series that fits is drawn, in the chosen theme', async () => {
  const { host, call } = await hostWith('charts');
  await host.settings.set('charts', 'theme', 'dark');
  const long = Array.from({ length: 100_000 }, (_, index) => Math.sin(index));
  for (const values of [[0], [-5, -5], [0.1 + 0.2, 0.3], [1e-9, 1e21], long]) {
    expect(imageOf(await call('plot', { values }))).toMatchObject({ paper: '0d1117', hasInk: true });
  }
  expect(await call('plot', { values: [] })).toMatchObject({ error: { code: 'INPUT_INVALID' } });
});
