import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serveModel } from '../../apps/host-daemon/test/model.ts';
import { launchChromium } from '../support/chromium.ts';
import { openDaemon } from '../support/daemon.ts';
import { startSoundServer } from '../support/desktop.ts';
import { tempDir } from '../support/files.ts';
import { OWNER, openHost, TEST_ENV } from '../support/host.ts';
import { freePort, routeToLoopback } from '../support/loopback.ts';
import { BROWSER, lacks, lacksJail } from '../support/programs.ts';
import { serveRealtime } from '../support/realtime.ts';
import { speechFile } from '../support/speech.ts';
import { openWebphone } from '../support/webphone-page.ts';
import { BUILT_IN_CATALOG } from './scripted-host.ts';

/**
 * A daemon whose OpenAI provider has its default address. The jail's egress takes that to the stand-in on loopback.
 * The agent runs outside the jail, so it gets another provider.
 */
async function openDaemonOnOpenAi(env = {}) {
  const realtime = await serveRealtime({ isTls: true });
  const model = await serveModel((_, { messages }) =>
    messages.at(-1).role === 'tool' ? 'Milk is on your list.' : { tool: 'todo__add', input: { title: 'milk' } },
  );
  const { api } = await openDaemon({
    builtInCatalog: BUILT_IN_CATALOG,
    env: {
      ...TEST_ENV,
      ...env,
      OPENAI_API_KEY: realtime.apiKey,
      XAI_API_KEY: model.variables.OPENAI_API_KEY,
      XAI_BASE_URL: model.variables.OPENAI_BASE_URL,
      PLUGYARD_MODEL: 'grok-test',
    },
    network: routeToLoopback(realtime.port),
    adaptLaunch(launch) {
      const authority = join(launch.dataDir, 'authority.pem');
      writeFileSync(authority, realtime.certificate!);
      return { ...launch, env: { ...launch.env, NODE_EXTRA_CA_CERTS: authority } };
    },
  });
  await api.plugins.install('todo');
  return { api, realtime, todoList: () => api.tools.call('todo__list', {}, OWNER) };
}

const hasNoJail = await lacksJail();

describe.skipIf(hasNoJail || ['openssl', 'espeak-ng'].some(lacks))('from the jail, with the default settings', () => {
  test.skipIf(lacks(BROWSER))('a webphone call takes a spoken approval, and can be interrupted', async () => {
    const { api, realtime, todoList } = await openDaemonOnOpenAi();
    await api.plugins.install('webphone');
    await api.settings.set('webphone', 'port', await freePort());
    const { qr } = (await api.channels.pair('webphone')) as any;
    const phone = await openWebphone(await launchChromium({ microphone: speechFile() }), qr);
    await phone.presence('online');
    await phone.page.evaluate(`{
      const { start } = AudioBufferSourceNode.prototype;
      window.unplayedChunks = 0;
      AudioBufferSourceNode.prototype.start = function (...args) {
        unplayedChunks++;
        this.addEventListener('ended', () => unplayedChunks--);
        start.apply(this, args);
      };
    }`);
    const unplayedChunks = () => phone.page.evaluate('unplayedChunks');

    await phone.press('Call');
    await realtime.said("I'm listening.");
    await phone.callState('Listening');
    expect(realtime.sessions).toMatchObject([
      { model: 'gpt-realtime-2.1-mini', config: { audio: { input: { transcription: { model: 'gpt-transcribe' } } } } },
    ]);
    await realtime.hear('Put milk on my list.');
    await realtime.said('with title: milk?');
    await phone.page.locator('#caption', { hasText: 'with title: milk?' }).waitFor();
    await phone.callState('Working');
    expect(await api.approvals.list()).toMatchObject([{ tool: 'todo__add' }]);
    realtime.speechMs = 50_000;
    await realtime.hear('Yes, please.');
    await realtime.said('Milk is on your list.');
    expect(await todoList()).toMatchObject({ text: expect.stringContaining('milk') });

    await expect.poll(unplayedChunks).toBeGreaterThan(100);
    realtime.speechMs = 100;
    await realtime.hear('Okay, call me back at quarter to five about the trip.');
    await realtime.said('4:45');
    await expect.poll(unplayedChunks).toBe(0);
    expect(realtime.sent('conversation.item.truncate')).toHaveLength(1);
    await phone.press('Hang up');
    expect(await (await phone.reply('Call ended')).textContent()).toMatch(/Put milk[^]*Yes, please[^]*Milk is on/);
  });

  test.skipIf(['pulseaudio', 'pacat'].some(lacks))(
    'desktop listens, and its approval is given on the page',
    async () => {
      const sound = await startSoundServer(speechFile());
      const { api, realtime, todoList } = await openDaemonOnOpenAi({ ...sound.env, DISPLAY: ':none' });
      await api.plugins.install('desktop');
      await api.settings.set('desktop', 'consent', true);
      const listen = (action: string) => api.tools.call('desktop__listen', { action }, OWNER);
      expect(await listen('start')).toMatchObject({ text: 'Listening.' });

      await realtime.hear('Put milk on my list.');
      await realtime.said('with title: milk?');
      realtime.speechMs = 50_000;
      await api.approvals.answer((await api.approvals.list())[0]!.id, 'once');
      await realtime.said('Milk is on your list.');
      expect(await todoList()).toMatchObject({ text: expect.stringContaining('milk') });

      await expect.poll(sound.isPlaying).toBe(true);
      realtime.speechMs = 100;
      await listen('interrupt');
      await expect.poll(sound.isPlaying).toBe(false);
      await realtime.hear('Goodbye.');
      await realtime.said('Goodbye.');
      await expect.poll(sound.isRecording).toBe(false);
    },
  );
});

test.each(['webphone', 'desktop'])("an update of %s clears the retired models in the owner's settings", async (id) => {
  const manifest = JSON.parse(readFileSync(join(BUILT_IN_CATALOG, id, 'mercury-plugin.json'), 'utf8'));
  const earlier = { ...manifest, version: '1.0.0', settings: { ...manifest.settings, version: 1, migrations: [] } };
  const server = readFileSync(join(BUILT_IN_CATALOG, id, 'server.mjs'));
  const catalog = tempDir({ [`${id}/mercury-plugin.json`]: earlier, [`${id}/server.mjs`]: server });
  const before = await openHost({ builtInCatalog: catalog });
  await before.host.plugins.install(id);
  const saved = { speechModel: 'tts-1', transcriptionModel: 'gpt-4o-transcribe', voice: 'ash' };
  for (const [key, value] of Object.entries(saved)) await before.host.settings.set(id, key, value);
  await before.host.close();

  const { host } = await openHost({ home: before.home, builtInCatalog: BUILT_IN_CATALOG });
  await host.plugins.update(id);
  const values = Object.fromEntries((await host.settings.list(id)).map(({ key, value }) => [key, value]));
  expect(values).toMatchObject({ speechModel: '', transcriptionModel: '', voice: 'ash' });
});
