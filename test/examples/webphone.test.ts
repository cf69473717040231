import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { deferred } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium.ts';
import { tempDir } from '../support/files.ts';
import { openHost } from '../support/host.ts';
import { freePort, serve } from '../support/loopback.ts';
import { BROWSER, lacks } from '../support/programs.ts';
import { serveSpeech, speechFile } from '../support/speech.ts';
import { openWebphone } from '../support/webphone-page.ts';
import { BUILT_IN_CATALOG, startPlugin } from './scripted-host.ts';

const chatId = '12025550100@s.whatsapp.net';
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

async function startWebphone(options: Parameters<typeof startPlugin>[1] = {}) {
  const settings = { port: await freePort(), ...options.settings };
  const host = await startPlugin('webphone', { ...options, settings });
  await host.next('channel/status', { state: 'needs-pairing' });
  const url = `http://127.0.0.1:${settings.port}`;
  return {
    host,
    url,
    restart: () => startPlugin('webphone', { ...options, settings, dataDir: host.dataDir }),
    pair: async (method = 'code') => {
      await host.request('channel/pair', { method, phone: null });
      return host.next('channel/status', { state: 'pairing' });
    },
    redeem: (code: string) => fetch(`${url}/link`, { method: 'POST', body: code }),
  };
}

async function linkedPage(options: Parameters<typeof startPlugin>[1] = {}) {
  const webphone = await startWebphone(options);
  const browser = await launchChromium({ microphone: speechFile() });
  const owner = await openWebphone(browser, (await webphone.pair('qr')).qr);
  await owner.presence('online');
  return { ...webphone, owner };
}

describe('the server', () => {
  test('a pairing code links once, however it is typed', async () => {
    const { host, pair, redeem } = await startWebphone();
    const { pairCode } = await pair();
    expect((await redeem(` ${pairCode.toLowerCase()} `)).status).toBe(200);
    await host.next('channel/status', { state: 'connected' });
    expect((await redeem(pairCode)).status).toBe(403);
  });

  test('browsers are listed and removed one by one, those of version 1.0 too', async () => {
    const stored = JSON.stringify([createHash('sha256').update('old-token').digest('hex')]);
    const port = await freePort();
    const host = await startPlugin('webphone', { settings: { port }, dataDir: tempDir({ 'links.json': stored }) });
    const [old] = (await host.next('channel/status', { state: 'connected' })).devices;
    await host.request('channel/pair', { method: 'qr' });
    const { pairCode } = await host.next('channel/status', { state: 'connected', qr: expect.any(String) });
    const headers = { 'user-agent': 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1' };
    const token = await (
      await fetch(`http://127.0.0.1:${port}/link`, { method: 'POST', body: pairCode, headers })
    ).text();
    await host.next('channel/status', { devices: [old, expect.objectContaining({ name: 'Safari on iPhone' })] });
    const statusWith = async (bearer: string) =>
      (await fetch(`http://127.0.0.1:${port}/files/none`, { headers: { authorization: `Bearer ${bearer}` } })).status;
    expect(await statusWith('old-token')).toBe(404);
    await host.request('channel/unlink', { device: old.id });
    expect([await statusWith('old-token'), await statusWith(token)]).toEqual([401, 404]);
  });

  test('five wrong codes withdraw the right one', async () => {
    const { host, pair, redeem } = await startWebphone();
    const { pairCode } = await pair();
    for (let tries = 0; tries < 5; tries++) await redeem('0000-0000');
    await host.next('channel/status', { state: 'needs-pairing' });
    expect((await redeem(pairCode)).status).toBe(403);
  });

  test('only its own address, its own page and a linked browser are served', async () => {
    const { url, pair } = await startWebphone({ settings: { publicUrl: 'https://chat.example.com' } });
    const statusOf = (path: string, headers: Record<string, string>) =>
      new Promise((resolve) => get(url + path, { headers }, (response) => resolve(response.resume().statusCode)));
    const upgrade = {
      connection: 'upgrade',
      upgrade: 'websocket',
      'sec-websocket-version': '13',
      'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
    };
    expect(await statusOf('/', { host: 'other.example' })).toBe(403);
    expect(await statusOf('/', { origin: 'https://other.example' })).toBe(403);
    expect(await statusOf('/', { ...upgrade, origin: 'https://other.example' })).toBe(401);
    expect(await statusOf('/', { host: 'chat.example.com', origin: 'https://chat.example.com' })).toBe(200);
    expect(await statusOf('/files/any', { authorization: 'Bearer wrong' })).toBe(401);
    expect((await fetch(url)).headers.get('content-security-policy')).toContain("default-src 'none'");
    expect((await pair('qr')).qr).toMatch(/^https:\/\/chat\.example\.com\/#\w{8}$/);
  });

  test('a repeated upload is one message, and a malformed one is refused', async () => {
    const { host, url, pair, redeem } = await startWebphone();
    const headers = { authorization: `Bearer ${await (await redeem((await pair()).pairCode)).text()}` };
    const upload = async (id: string, text: string) => {
      const body = new FormData();
      body.set('message', JSON.stringify({ id, text, isVoiceNote: false }));
      return (await fetch(`${url}/messages`, { method: 'POST', headers, body })).status;
    };
    const id = crypto.randomUUID();
    expect([await upload(id, 'one'), await upload(id, 'one'), await upload('x', 'bad')]).toEqual([204, 204, 400]);
    await upload(crypto.randomUUID(), 'two');
    await expect.poll(() => host.pending('channel/message').map(({ text }) => text)).toEqual(['one', 'two']);
    expect((await fetch(`${url}/files/..%2Flinks.json`, { headers })).status).toBe(404);
  });

  test('a port that is taken is reported with its cure, and the plugin ends with its host', async () => {
    const host = await startPlugin('webphone', { settings: { port: (await serve(() => {})).port } });
    expect((await host.next('channel/status', { state: 'error' })).detail).toContain(
      'Choose another in the "port" setting',
    );
    expect(await host.closeStdin()).toEqual([0, null]);
  });
});

describe.skipIf(lacks(BROWSER) || lacks('espeak-ng'))('in a browser', () => {
  test('the owner links by code, and exchanges text, photos, files and voice notes', async () => {
    const { host, url, pair } = await startWebphone();
    const owner = await openWebphone(await launchChromium({ microphone: speechFile() }), url);
    const { pairCode } = await pair();
    await owner.enterCode('0000-0000');
    await owner.page.getByText('That code is wrong').waitFor();
    await owner.enterCode(pairCode);
    await owner.presence('online');

    const dir = tempDir({ 'Café.PNG': PNG, 'notes.pdf': '%PDF-1.7', 'page.html': '<script>alert(1)</script>' });
    await owner.send('What is\nthis?', join(dir, 'Café.PNG'), join(dir, 'notes.pdf'));
    const { attachments } = await host.next('channel/message', { chatId, senderId: chatId, text: 'What is\nthis?' });
    expect(attachments).toMatchObject([
      { kind: 'image', mime: 'image/png', name: 'Café.PNG', path: expect.stringContaining(host.dataDir) },
      { kind: 'document', mime: 'application/pdf' },
    ]);
    expect(readFileSync(attachments[0].path)).toEqual(PNG);

    await host.request('channel/typing', { chatId, on: true });
    await owner.presence('typing');
    await host.request('channel/send', { chatId, text: 'A *dot*, not <img src=x onerror=alert(1)>' });
    expect(await (await owner.reply('dot')).locator('.text').innerHTML()).toBe(
      'A <strong>dot</strong>, not &lt;img src=x onerror=alert(1)&gt;',
    );
    await owner.presence('online');

    await host.request('channel/sendFile', { chatId, path: join(dir, 'Café.PNG'), caption: 'Back to you' });
    const picture = (await owner.reply('Back to you')).getByRole('img');
    await expect.poll(() => picture.evaluate((image: any) => image.naturalWidth)).toBe(1);
    await host.request('channel/sendFile', { chatId, path: join(dir, 'page.html'), caption: null });
    const download = owner.page.waitForEvent('download');
    await (await owner.reply('page.html')).getByRole('button').click();
    expect(readFileSync(await (await download).path(), 'utf8')).toBe('<script>alert(1)</script>');

    await owner.send('too big', join(tempDir({ 'big.pdf': Buffer.alloc(25 * 2 ** 20 + 1) }), 'big.pdf'));
    await owner.page.getByRole('alert').getByText('A file may have 25 MiB').waitFor();
    await owner.press('Remove big.pdf');
    await owner.send('delete *.txt and *.log*');
    await host.next('channel/message', { text: 'delete *.txt and *.log*', attachments: [] });
    const typed = owner.page.locator('#messages .owner').last();
    await expect.poll(() => typed.locator('.text').textContent()).toBe('delete *.txt and *.log*');
    expect(await typed.locator('footer').textContent()).toContain(String(new Date().getFullYear()));

    await owner.press('Voice note');
    await owner.press('Cancel the voice note');
    await owner.page.locator('#record[aria-pressed=false]').waitFor();
    await owner.sendVoiceNote();
    const [note] = (await host.next('channel/message')).attachments;
    expect(note).toMatchObject({ kind: 'voice', mime: 'audio/webm', path: expect.stringMatching(/\.webm$/) });
    expect(readFileSync(note.path).includes('OpusHead')).toBe(true);

    expect(await owner.page.locator('audio').count()).toBe(1);

    await host.request('channel/unlink');
    await host.next('channel/status', { state: 'logged-out' });
    await owner.page.reload();
    await owner.page.getByText('Link this browser').waitFor();
    expect(await owner.page.locator('.message').count()).toBe(0);
  });

  test('what the host never answered, never read, or was away for reaches the next host in order', async () => {
    const { host, owner, restart } = await linkedPage();
    await owner.send('answered');
    await owner.page.getByText('✓✓').waitFor();
    await host.request('channel/send', { chatId, text: 'Done' });
    await owner.send('unanswered');
    const { id } = await host.next('channel/message', { text: 'unanswered' });
    host.behaviour.answersPings = false;
    await owner.send('unread');
    await host.next('channel/message', { text: 'unread' });
    await host.kill();
    await owner.presence('offline');
    await owner.send('while away', join(tempDir({ 'a.png': PNG }), 'a.png'));
    await owner.page.getByRole('listitem').filter({ hasText: 'while away' }).getByText('waiting').waitFor();
    await owner.press('Call');
    const notice = owner.page.getByText('while the agent is offline');
    await notice.waitFor();

    const next = await restart();
    await expect
      .poll(() => next.pending('channel/message'))
      .toMatchObject([{ id }, { text: 'unread' }, { text: 'while away', attachments: [{ kind: 'image' }] }]);
    await expect
      .poll(() => owner.page.locator('.message .text').allTextContents())
      .toEqual(['answered', 'Done', 'unanswered', 'unread', 'while away']);
    expect(await notice.count()).toBe(0);
  });

  test('a network that drops silently ends the call with a word, and what was sent meanwhile is delivered', async () => {
    const { host, url, pair } = await startWebphone({ provider: await serveSpeech() });
    const owner = await openWebphone(await launchChromium(), url);
    const { page } = owner;
    let isDown = false;
    await page.clock.install();
    await page.routeWebSocket(/./, (socket) => {
      if (!isDown) socket.connectToServer().onMessage((data) => isDown || socket.send(data));
      else void socket.close();
    });
    await page.route('**/messages', (route) => (isDown ? undefined : route.continue()));
    await owner.enterCode((await pair()).pairCode);
    await owner.presence('online');
    await owner.send('before');
    await host.next('channel/message', { text: 'before' });

    const ringing = host.callTool('call_owner', { reason: 'the trip' });
    ringing.catch(() => {});
    await owner.callState('Incoming call');
    isDown = true;
    await page.clock.fastForward(40_000);
    await owner.presence('offline');
    await page.getByText('the connection was lost').waitFor();
    await owner.send('meanwhile');
    isDown = false;
    await host.next('channel/message', { text: 'meanwhile' });
  });

  test('a call carries a question, a spoken approval and a request for a call-back', async () => {
    const provider = await serveSpeech();
    const { host, owner } = await linkedPage({ provider });
    await owner.press('Call');
    const { callId } = await host.answer('call/incoming', { accept: true }, { from: chatId, voiceReady: true });
    await provider.hear('Delete my old notes.');
    const turn = deferred<object>();
    await host.answer('call/ask', turn.promise, { callId, question: 'Delete my old notes.' });
    host.notify('call/approval', { callId, approvalId: 'ap1', prompt: 'May I delete 3 notes?' });
    await provider.said('May I delete 3 notes? Please answer yes or no.');
    await provider.hear('Yes, please.');
    await host.answer('call/approve', { ok: true }, { callId, approvalId: 'ap1', approved: true });
    turn.resolve({ answer: 'They are gone.' });
    await provider.said('They are gone.');

    await provider.hear('Call me back in half an hour about the trip.');
    await host.answer(
      'call/schedule',
      { ok: true, text: 'I will call at 9:30.' },
      { when: 'in half an hour', topic: 'the trip' },
    );
    await provider.said('I will call at 9:30.');
    await owner.press('Mute');
    await owner.callState('Muted');
    await owner.press('Hang up');

    const { transcript } = await host.next('call/ended', { callId, direction: 'incoming', outcome: 'completed' });
    expect(transcript).toContainEqual({ role: 'owner', text: 'Yes, please.' });
    expect(transcript).toContainEqual({ role: 'mercury', text: 'They are gone.' });
    expect(await provider.recordings[0]?.slice(8, 12).text()).toBe('WAVE');
    expect([...provider.models].sort()).toEqual(['tts-1', 'whisper-1']);
  });

  test('call_owner rings the page, and reports whether the owner picked up', async () => {
    const provider = await serveSpeech();
    const { host, owner } = await linkedPage({ provider });
    const ring = async () => (await host.callTool('call_owner', { reason: 'the trip' })).content[0].text;

    const declined = ring();
    await owner.callState('Incoming call');
    await owner.press('Hang up');
    expect(await declined).toMatch(/^declined/);

    const answered = ring();
    await owner.page.getByRole('button', { name: 'Answer' }).waitFor();
    await owner.page.keyboard.type('a b\n');
    await owner.press('Answer');
    const { callId } = await host.answer('call/briefing', { instructions: '' });
    expect(await answered).toMatch(/^answered/);
    await provider.said('the trip');
    expect(await ring()).toMatch(/^busy/);

    await owner.page.close();
    await host.next('call/ended', { callId, direction: 'outgoing', reason: 'the trip' });
    expect(await ring()).toMatch(/^no_answer/);
  });

  test.each([
    ['with no provider', false, 'Voice needs the OpenAI provider'],
    ['with a refused key', true, 'The call failed: The provider refused the key.'],
  ])('%s, the caller is told why there is no call', async (_, voiceReady, words) => {
    const provider = voiceReady ? { ...(await serveSpeech()), apiKey: 'sk-wrong-key' } : undefined;
    const { host, owner } = await linkedPage({ provider });
    await owner.press('Call');
    await host.answer('call/incoming', { accept: voiceReady }, { voiceReady });
    await owner.page.getByRole('alert').getByText(words).waitFor();
  });
});

test('the built-in copy runs in a host, with its page on the loopback address', async () => {
  const port = await freePort();
  const { host, call } = await openHost({ builtInCatalog: BUILT_IN_CATALOG });
  await host.plugins.install('webphone');
  await host.settings.set('webphone', 'port', String(port));
  expect(await call('webphone__call_owner', { reason: 'a test' })).toMatchObject({
    text: expect.stringMatching(/^failed: Voice needs/),
  });
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}`)).text()).toContain('Link this browser');
});
