import { type Asset, type Attachment, success } from '@plugyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../../test/support/loopback.ts';
import { fakeClock } from '../../../test/support/clock.ts';
import { calls, holds, openAgent, PHOTO, PNG } from './support.ts';

const BASE64 = PNG.toString('base64');
const PDF = { name: 'bill.pdf', mimeType: 'application/pdf', bytes: Buffer.from('%PDF-1.4') };
const shot = () => ({ ...success('clicked'), images: [{ mimeType: 'image/png', data: BASE64 }] });
const having = (text: string) => ({ predicate: (request: unknown) => holds(request, text) });
const any = { predicate: () => true };

test("a tool's image goes to the model with that one result, and into no history", async () => {
  const { model, say, requests, settings } = await openAgent({ shot, read: () => success('plain') });
  model.on(having('plain'), { content: 'Done.' }).on(having('clicked'), calls('read')).on(any, calls('shot'));
  await say('look');
  await say('again');
  expect(requests().map((request) => holds(request, BASE64))).toEqual([false, true, false, false]);
  expect(requests()[1].messages.slice(-2)).toMatchObject([
    { role: 'tool', content: 'clicked' },
    { role: 'user', content: [{ type: 'text' }, { image_url: { url: `data:image/png;base64,${BASE64}` } }] },
  ]);
  expect(holds(settings.records.list(''), BASE64)).toBe(false);
});

test('a model that refuses images gets a note instead, and is not sent one again that day', async () => {
  const clock = fakeClock();
  const { model, say, requests } = await openAgent({ shot }, { clock });
  model.on(having('image_url'), { status: 400, error: { message: 'image_url is only supported by certain models.' } });
  model.on(having('was left out'), { content: 'I cannot see it.' }).on(any, calls('shot'));
  expect(await say('look')).toEqual({ text: 'I cannot see it.', assets: [] });
  await say('and this', { attachments: [PHOTO] });
  clock.advance(25 * 3600_000);
  await say('and now', { attachments: [PHOTO] });
  expect(requests().map((request) => holds(request, BASE64))).toEqual([false, true, false, false, true, false]);
});

test('one broken photo does not mark the model as text-only', async () => {
  const { model, say, requests } = await openAgent();
  model.on(any, { content: 'Seen.' }).nextRequestError(400, { message: 'Could not decode the image.' });
  await say('one', { attachments: [PHOTO] });
  await say('two', { attachments: [PHOTO] });
  expect(requests().map((request) => holds(request, BASE64))).toEqual([true, false, true]);
});

test('photos, PDFs and text files are shown with their turn only, and other files by name', async () => {
  const { model, say, requests } = await openAgent();
  model.on(any, { content: 'Seen.' });
  const notes = { name: 'a.csv', mimeType: 'text/csv', bytes: Buffer.from('\uFEFFa,b') };
  await say('these', {
    attachments: [
      PHOTO,
      PDF,
      notes,
      { name: 'a.zip', mimeType: 'application/zip', bytes: Buffer.from('PK\x03\x04\0\0') },
    ],
  });
  await say('later');
  expect(requests()[0].messages[1].content).toMatchObject([
    { text: expect.stringMatching(/Contents of a\.csv:\na,b[^]*a\.zip was left out/) },
    { type: 'image_url' },
    { type: 'file', file: { filename: 'bill.pdf' } },
  ]);
  expect(requests()[1].messages[1].content).toMatch(/^these\n\[Attached: cat\.png\]/);
});

test('a server that takes no PDF still gets the photo beside it', async () => {
  const { model, say, requests } = await openAgent();
  model.on(having('file_data'), { status: 400, error: { message: 'invalid message format' } });
  model.on(any, { content: 'Seen.' });
  expect((await say('these', { attachments: [PHOTO, PDF] })).text).toBe('Seen.');
  expect(requests()[1].messages[1].content).toMatchObject([
    { text: expect.stringContaining('bill.pdf was left out') },
    { type: 'image_url' },
  ]);
});

test('lookAt gives the answer and who gave it, or null', async () => {
  const { model, agent } = await openAgent();
  const request = { prompt: 'Read it.', image: { mimeType: 'image/png', data: BASE64 } };
  const { signal } = new AbortController();
  expect(await agent.lookAt(request, signal)).toBeNull();
  model.on(having(BASE64), { content: 'XK42' });
  expect(await agent.lookAt(request, signal)).toEqual({ text: 'XK42', provider: 'openai', model: 'gpt-5.4-mini' });
});

test('lookAt asks no excluded provider, and no more than maxModels', async () => {
  const { model } = await openAgent();
  model.on(having(BASE64), { content: 'XK42' });
  const at = (id: 'openai' | 'grok', baseUrl = `${model.url}/v1`) => ({ id, baseUrl, apiKey: 'key' });
  const providers = [at('openai'), at('grok')];
  const { agent } = await openAgent({}, { providers: () => providers });
  const request = { prompt: 'Read it.', image: { mimeType: 'image/png', data: BASE64 } };
  const look = (options: object) => agent.lookAt({ ...request, ...options }, new AbortController().signal);
  expect(await look({ exclude: ['openai'], maxModels: 1 })).toMatchObject({ provider: 'grok' });
  expect(await look({ exclude: ['openai', 'grok'] })).toBeNull();
  expect(model.getRequests()).toHaveLength(1);
  providers[0] = at('openai', (await serve((_, response) => response.writeHead(500).end())).url);
  expect([await look({ maxModels: 1 }), await look({ maxModels: 2 })]).toMatchObject([null, { provider: 'grok' }]);
});

test('a voice note is transcribed by the OpenAI provider, and without one the owner is told so', async () => {
  const note = { name: 'note.opus', mimeType: 'audio/ogg', bytes: Buffer.from('OggS') };
  const { model, agent } = await openAgent();
  model.onTranscription({ transcription: { text: ' Buy milk. ' } });
  expect(await agent.transcribe(note)).toBe('Buy milk.');
  const without = await openAgent({}, { providers: () => [] });
  await expect(without.agent.transcribe(note)).rejects.toMatchObject({ code: 'NEEDS_SETUP' });
});

test.each([
  ['https://api.openai.com/v1', undefined, undefined, 'gpt-transcribe'],
  ['https://eu.api.openai.com/v1', undefined, 'whisper-1', 'gpt-transcribe'],
  ['https://api.openai.com/v1', 'next-model', '', 'next-model'],
  ['http://localhost:8000/v1', undefined, undefined, 'whisper-1'],
  ['http://localhost:8000/v1', 'large-v3', 'distil', 'distil'],
])(
  'at %s, with %s set for the host and %j for the channel, %s transcribes',
  async (baseUrl, ofHost, ofChannel, model) => {
    const providers = () => [{ id: 'openai' as const, baseUrl, apiKey: 'sk-test', transcriptionModel: ofHost }];
    const { agent } = await openAgent({}, { providers });
    const fetch = vi.spyOn(globalThis, 'fetch').mockResolvedValue(new Response('No such model.', { status: 404 }));
    onTestFinished(() => fetch.mockRestore());
    const note = { name: 'note.ogg', mimeType: 'audio/ogg', bytes: Buffer.from('OggS') };
    await expect(agent.transcribe(note, undefined, ofChannel)).rejects.toMatchObject({
      message: expect.stringContaining(model),
      hint: expect.stringContaining('transcriptionModel'),
    });
    expect((fetch.mock.calls[0]![1]!.body as FormData).get('model')).toBe(model);
  },
);

test.each([
  ['main.py', 'application/octet-stream', Buffer.from('print("é")')],
  ['main.ts', 'video/mp2t', Buffer.from('print("é")')],
  ['notepad.txt', 'text/plain', Buffer.from('\uFEFFprint("é")', 'utf16le')],
  ['old.srt', 'application/x-subrip', Buffer.from('print("é")', 'latin1')],
])('%s counts as text', async (name, mimeType, bytes) => {
  const { model, say, requests } = await openAgent();
  model.on(any, { content: 'Seen.' });
  await say('read', { attachments: [{ name, mimeType, bytes }] });
  expect(requests()[0].messages[1].content).toContain(`Contents of ${name}:\nprint("é")`);
});

const keeping = (kept: Attachment[]) => ({
  keepFile: async (file: Attachment) => ({ id: `asset_${kept.push(file)}`, name: file.name }) as Asset,
});

test("the model knows an attachment's asset id in later turns too, and a guest's file is not stored", async () => {
  const kept: Attachment[] = [];
  const { model, say, requests } = await openAgent({}, keeping(kept));
  model.on(any, { content: 'Seen.' });
  await say('keep this', { attachments: [PDF] });
  await say('and this', { attachments: [PHOTO], caller: undefined });
  expect(kept).toEqual([PDF]);
  expect(requests()[1].messages[1].content).toBe('keep this\n[Attached: bill.pdf, asset id asset_1]');
});

test("a tool's image goes to the chat only when the model sends it, and then once", async () => {
  const kept: Attachment[] = [];
  const { model, say } = await openAgent({ shot }, keeping(kept));
  model.on(having('will be sent'), { content: 'Here.' });
  model.on({ predicate: (body) => holds(body, 'show me') && holds(body, BASE64) }, calls('send_image', 'send_image'));
  model.on(having(BASE64), { content: 'Clicked.' }).on(any, calls('shot'));
  expect(await say('click')).toEqual({ text: 'Clicked.', assets: [] });
  expect(await say('show me')).toEqual({ text: 'Here.', assets: [{ id: 'asset_1', name: 'shot-1.png' }] });
  expect(kept).toMatchObject([{ bytes: PNG }]);
});

test("the model learns where a result's images stood, and a file in it goes to the chat", async () => {
  const kept: Attachment[] = [];
  const image = { type: 'image' as const, mimeType: 'image/png', data: BASE64 };
  const words = (text: string) => ({ type: 'text' as const, text });
  const resource = { uri: 'file:///out/May%20report.pdf', mimeType: 'application/pdf', blob: 'JVBERg==' };
  const { model, say, requests } = await openAgent(
    {
      compare: () => ({
        ...success('Old:\nNew:'),
        images: [image, image],
        content: [words('Old:'), image, words('New:'), image],
      }),
      report: () => ({ ...success('Made.'), content: [words('Made.'), { type: 'resource', resource }] }),
    },
    keeping(kept),
  );
  model.on(having('Made.'), { content: 'Here.' }).on(any, calls('compare', 'report'));
  expect((await say('go')).assets).toEqual([{ id: 'asset_1', name: 'May report.pdf' }]);
  expect(requests()[1].messages.filter(({ role }: any) => role === 'tool')).toMatchObject([
    { content: 'Old:\n[image 1]\nNew:\n[image 2]' },
    { content: expect.stringContaining('asset_1') },
  ]);
});
