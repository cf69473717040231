import { expect, test } from 'vitest';
import { dataOf, hostWith, refusal } from './example-host.ts';

const SRT = '1\n00:00:01,000 --> 00:00:02,500\nCafé\nau lait\n\n2\n00:59:59,000 --> 01:00:00,250\nBye\n\n';
const VTT = `WEBVTT\n\n${SRT.replaceAll(',', '.')}`;

async function converter() {
  const { call, addAsset, readAsset } = await hostWith('subtitles');
  const attempt = async (content: string | Uint8Array, input: object = {}) =>
    call('convert', { asset_id: await addAsset('a film.srt', content), ...input });
  const convert = async (content: string | Uint8Array, input: object = {}) =>
    String(await readAsset(dataOf(await attempt(content, input)).asset_id));
  return { attempt, convert };
}

test('an agent can wrap text without asking', async () => {
  const { call } = await hostWith('subtitles');
  const result = await call('wrap', { text: 'one two  three\nfour five six', width: 10 }, { role: 'agent' });
  expect(dataOf(result).cues).toEqual([
    { text: 'one two\nthree four', seconds: 1.1 },
    { text: 'five six', seconds: 1 },
  ]);
});

test('a file is converted either way, however it was saved', async () => {
  const { attempt, convert } = await converter();
  expect(dataOf(await attempt(SRT))).toEqual({ asset_id: expect.any(String), asset_name: 'a film.vtt', cues: 2 });
  expect(await convert(`\uFEFF${SRT.replaceAll('\n', '\r\n')}`)).toBe(VTT);
  expect(await convert(Buffer.from(SRT, 'latin1'), { encoding: 'cp1252' })).toBe(VTT);
  expect(await convert(VTT.replace('\n\n', '\n\nNOTE hi\n\n').replace('00:00:01', '00:01'), { to: 'srt' })).toBe(SRT);
});

test('times shift across the hour', async () => {
  const { convert } = await converter();
  expect(await convert(SRT, { shift_seconds: 1.5 })).toContain('01:00:00.500 --> 01:00:01.750');
});

test('what cannot be converted without loss is refused with the cause', async () => {
  const { attempt } = await converter();
  expect(await attempt(Buffer.from(SRT, 'latin1'))).toMatchObject(refusal('cannot be read as utf-8'));
  expect(await attempt(SRT.replace('\n\n', '\n'))).toMatchObject(refusal('Subtitle 1 needs exactly one line'));
  expect(await attempt(SRT, { shift_seconds: -3 })).toMatchObject(refusal('before the start'));
});
