import { describe, expect, test } from 'vitest';
import { startDisplay, startSoundServer } from '../support/desktop.ts';
import { openHost, TEST_ENV } from '../support/host.ts';
import { lacks } from '../support/programs.ts';
import { serveSpeech, speechFile } from '../support/speech.ts';
import { BUILT_IN_CATALOG, startPlugin } from './scripted-host.ts';

const settings = { consent: true };
const refusal = (words: string) => ({
  isError: true,
  content: [{ type: 'text', text: expect.stringContaining(words) }],
});
const JPEG = { mimeType: 'image/jpeg', data: expect.stringMatching(/^\/9j\//) };

test.each([
  ['without consent', { DISPLAY: ':none' }, {}, 'has not let the agent'],
  ['without a display', {}, settings, 'there is no display'],
  ['on Wayland', { DISPLAY: ':none', XDG_SESSION_TYPE: 'wayland' }, settings, 'this is Wayland'],
])('%s it does nothing, and says why', async (_, env, settings, words) => {
  const host = await startPlugin('desktop', { env, settings });
  await host.next('channel/status', { state: 'error', detail: expect.stringContaining(words) });
  expect(await host.callTool('screenshot')).toEqual(refusal(words));
  expect(await host.callTool('type', { text: 'x' })).toEqual(refusal(words));
  expect(await host.callTool('listen', { action: 'start' })).toEqual(refusal(words));
});

test('a missing program is named with its package', async () => {
  const host = await startPlugin('desktop', { env: { DISPLAY: ':none', PATH: '/nonexistent' }, settings });
  expect(await host.callTool('screenshot')).toEqual(
    refusal('xdotool is not installed. On Debian or Ubuntu: apt install'),
  );
});

describe.skipIf(['Xvfb', 'xterm', 'xdotool', 'scrot'].some(lacks))('on a display', () => {
  test('installed in a host, it clicks into a terminal and types, and the picture shows it', async () => {
    const display = await startDisplay();
    const typed = await display.openTerminal();
    const { host, call } = await openHost({ env: { ...TEST_ENV, ...display.env }, builtInCatalog: BUILT_IN_CATALOG });
    await host.plugins.install('desktop');
    await host.settings.set('desktop', 'consent', 'true');

    const before = await call('desktop__click', { x: 100, y: 50 });
    const after = await call('desktop__type', { text: 'A_b@1!' });
    expect([before, after]).toMatchObject([{ images: [JPEG] }, { images: [JPEG] }]);
    expect(after.ok && after.images).not.toEqual(before.ok && before.images);
    await call('desktop__key', { keys: 'Return' });
    await expect.poll(typed).toBe('A_b@1!\n');
  });

  test('actions that are asked for at once happen in order, and text is never read as an option', async () => {
    const display = await startDisplay();
    const typed = await display.openTerminal();
    const host = await startPlugin('desktop', { env: display.env, settings });
    await host.next('channel/status', { state: 'connected' });
    const results = await Promise.all([
      host.callTool('scroll', { x: 100, y: 50, direction: 'down' }),
      host.callTool('type', { text: 'gone' }),
      host.callTool('key', { keys: 'ctrl+u' }),
      host.callTool('type', { text: '--help $HOME\r\nÉß\n' }),
    ]);
    for (const { content } of results) expect(content[1]).toMatchObject(JPEG);
    await expect.poll(typed).toBe('--help $HOME\nÉß\n');
    expect(await host.callTool('key', { keys: 'Nonsense' })).toEqual(refusal('does not know'));
  });

  test('on a large screen, positions are those of the smaller picture', async () => {
    const display = await startDisplay('2560x1536');
    const host = await startPlugin('desktop', { env: display.env, settings });
    expect((await host.callTool('move', { x: 640, y: 100 })).content[0].text).toContain('1280 × 768');
    expect(display.xdotool('getmouselocation')).toContain('x:1280 y:200');
    expect(await host.callTool('click', { x: 1280, y: 0 })).toEqual(refusal('outside the picture'));
  });
});

test.skipIf(['pulseaudio', 'pacat', 'espeak-ng'].some(lacks))(
  'it listens, answers aloud, mutes, and lets go of the microphone',
  async () => {
    const sound = await startSoundServer(speechFile());
    const provider = await serveSpeech();
    const host = await startPlugin('desktop', { env: { ...sound.env, DISPLAY: ':none' }, settings, provider });
    const started = host.callTool('listen', { action: 'start' });
    const { callId } = await host.answer('call/incoming', { accept: true }, { from: 'local', voiceReady: true });
    expect((await started).content[0].text).toBe('Listening.');

    await provider.hear('What is on my screen?');
    await host.next('channel/activity', { listening: true, working: true });
    await host.answer('call/ask', { answer: 'A terminal.' }, { callId, question: 'What is on my screen?' });
    await provider.said('A terminal.');
    await provider.hear('Mute.');
    await host.next('channel/activity', { working: false, muted: true });
    host.notify('voice/control', { action: 'unmute' });
    await host.next('channel/activity', { listening: true, muted: false });

    expect(await sound.isRecording()).toBe(true);
    await host.callTool('listen', { action: 'stop' });
    await host.next('channel/activity', { listening: false });
    await host.next('call/ended', { callId, outcome: 'completed' });
    await expect.poll(sound.isRecording).toBe(false);
  },
);
