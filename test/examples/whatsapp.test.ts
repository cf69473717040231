import { EventEmitter } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { deferred } from '@plugyard/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Message, Status } from '../../examples/channel-kit/src/index.ts';
import { createBridge } from '../../examples/whatsapp/src/bridge.ts';
import { tempDir } from '../support/files.ts';

const OWNER = '15550100001@s.whatsapp.net';
const LID = '100000000000001@lid';

/** Stands in for the socket object of Baileys. */
function fakeSocket() {
  return {
    ev: new EventEmitter(),
    user: { id: '15550100002:4@s.whatsapp.net' },
    signalRepository: {
      lidMapping: { getPNForLID: async (lid: string) => (lid === LID ? '15550100001:0@s.whatsapp.net' : null) },
    },
    sendMessage: vi.fn(async () => ({ key: { id: 'sent' } })),
    sendPresenceUpdate: vi.fn(async () => {}),
    requestPairingCode: vi.fn(async () => 'ABCD1234'),
    logout: vi.fn(async () => {}),
    end: vi.fn(),
  };
}

async function startBridge({ isLinked = true } = {}) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const sockets: ReturnType<typeof fakeSocket>[] = [];
  const statuses: Status[] = [];
  const delivered: Message[] = [];
  const mediaFolder = tempDir();
  const library = {
    isLinked: async () => isLinked,
    connect: async () => sockets[sockets.push(fakeSocket()) - 1]!,
    forget: vi.fn(async () => void (isLinked = false)),
    contentOf: (message: any) => message.message,
    download: vi.fn(async (): Promise<AsyncIterable<Uint8Array>> => Readable.from([Buffer.from('bytes')])),
    mimeTypeOf: (path: string) => (path.endsWith('.png') ? 'image/png' : 'application/pdf'),
  };
  const channel = {
    status: (status: Status) => void statuses.push(status),
    deliver: async (message: Message) => delivered.push(message) > 0,
  };
  const bridge = createBridge(library, channel, mediaFolder);
  await bridge.start();

  const socket = () => sockets.at(-1)!;
  const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);
  const update = async (change: object) => {
    socket().ev.emit('connection.update', change);
    await wait(0);
  };
  return {
    host: bridge.handlers,
    library,
    sockets,
    delivered,
    mediaFolder,
    socket,
    wait,
    update,
    status: () => statuses.at(-1),
    open: () => update({ connection: 'open' }),
    close: (statusCode: number) =>
      update({ connection: 'close', lastDisconnect: { error: { output: { statusCode } } } }),
    receive: (key: object, message: object = { conversation: 'Hi' }) =>
      socket().ev.emit('messages.upsert', {
        type: 'append',
        messages: [{ key: { id: 'm1', remoteJid: OWNER, ...key }, message, messageTimestamp: 1_800_000_000 }],
      }),
  };
}

describe('linking', () => {
  test('nothing connects until the owner pairs, and a scan survives the restart that follows it', async () => {
    const { host, sockets, status, update, close, open, wait } = await startBridge({ isLinked: false });
    expect([status(), sockets]).toEqual([{ state: 'needs-pairing' }, []]);
    await host.pair({ method: 'qr' });
    await update({ qr: 'first' });
    await update({ qr: 'second' });
    expect(status()).toMatchObject({ state: 'pairing', qr: 'second' });
    await close(515);
    await wait(1000);
    await open();
    expect([status(), sockets.length]).toEqual([{ state: 'connected', account: '+15550100002' }, 2]);
    await expect(host.pair({ method: 'qr' })).rejects.toThrow('Unlink it first');
  });

  test('a code is asked for once, and one that nobody types is not retried', async () => {
    const { host, socket, sockets, status, update, close, wait } = await startBridge({ isLinked: false });
    await expect(host.pair({ method: 'code', phone: null })).rejects.toThrow('needs the number');
    await host.pair({ method: 'code', phone: '15550100002' });
    await update({ qr: 'first' });
    await update({ qr: 'second' });
    expect(socket().requestPairingCode.mock.calls).toEqual([['15550100002']]);
    expect(status()).toMatchObject({ state: 'pairing', pairCode: 'ABCD1234' });
    await close(408);
    await wait(600_000);
    expect([status()?.state, sockets.length]).toEqual(['needs-pairing', 1]);
  });

  test('unlinking tells WhatsApp and deletes the keys', async () => {
    const { host, library, socket, status, open } = await startBridge();
    await open();
    await host.unlink({});
    expect(socket().logout).toHaveBeenCalledOnce();
    expect([status()?.state, await library.isLinked()]).toEqual(['logged-out', false]);
  });

  test('unlinking while it waits to reconnect ends the retries', async () => {
    const { host, sockets, status, close, wait } = await startBridge();
    await close(408);
    await host.unlink({});
    await wait(600_000);
    expect([status()?.detail, sockets.length]).toEqual([expect.stringContaining('on the phone too'), 1]);
  });
});

describe('reconnecting', () => {
  test('being logged out is not retried', async () => {
    const { library, sockets, status, open, close, wait } = await startBridge();
    await open();
    await close(401);
    await wait(600_000);
    expect([status()?.state, sockets.length, await library.isLinked()]).toEqual(['logged-out', 1, false]);
  });

  test.each([
    ['ends after six brief connections', 6000, 'error', 6],
    ['goes on after connections that lasted', 300_000, 'disconnected', 7],
  ])('a link that keeps dropping %s', async (_, uptimeMs, state, connections) => {
    const { sockets, status, open, close, wait } = await startBridge();
    for (let round = 0; round < 6; round++) {
      await open();
      await wait(uptimeMs);
      await close(428);
      await wait(60_000);
    }
    expect([status()?.state, sockets.length]).toEqual([state, connections]);
  });

  test.each([
    [440, 1, 'Another copy'],
    [405, 3, 'too old'],
  ])('close code %i ends the retries after %i connections, with the cause', async (code, connections, cause) => {
    const { sockets, status, close, wait } = await startBridge();
    for (let round = 0; round < 5; round++) {
      await close(code);
      await wait(60_000);
    }
    expect([status(), sockets.length]).toEqual([
      { state: 'error', detail: expect.stringContaining(cause) },
      connections,
    ]);
  });

  test('a client that is too old to link is not told to pair again', async () => {
    const { host, status, close } = await startBridge({ isLinked: false });
    await host.pair({ method: 'qr' });
    await close(405);
    expect(status()).toEqual({ state: 'error', detail: expect.stringContaining('newer Baileys') });
  });

  test('an outage is retried for as long as it lasts, once a minute at last, and sending fails meanwhile', async () => {
    const { host, status, open, close, wait } = await startBridge();
    for (let round = 0; round < 20; round++) {
      await close(408);
      await wait(60_000);
    }
    expect(status()).toEqual({ state: 'disconnected', detail: 'Connecting again in 60 s.' });
    await expect(host.send({ chatId: OWNER, text: 'Hi' })).rejects.toThrow('not connected');
    await open();
    expect(await host.send({ chatId: OWNER, text: 'Hi' })).toEqual({ id: 'sent' });
  });
});

describe('messages', () => {
  test.each([
    ['a number', {}, { chatId: OWNER, senderPhone: '15550100001', isGroup: false, timestamp: 1_800_000_000_000 }],
    [
      'a LID with its number',
      { remoteJid: '7@lid', remoteJidAlt: OWNER },
      { chatId: '7@lid', senderPhone: '15550100001' },
    ],
    ['a LID that is known', { remoteJid: LID }, { senderId: LID, senderPhone: '15550100001' }],
    ['a LID that looks like a number', { remoteJid: '15550100001@lid' }, { senderPhone: undefined }],
    [
      'a group member',
      { remoteJid: '1@g.us', participant: '7:2@lid', participantAlt: OWNER },
      { senderId: '7:2@lid', senderPhone: '15550100001', isGroup: true },
    ],
  ])('the sender may be %s', async (_, key, expected) => {
    const { receive, delivered } = await startBridge();
    receive(key);
    await expect.poll(() => delivered).toMatchObject([{ text: 'Hi', ...expected }]);
  });

  test('its own messages, status updates and reactions are not passed on', async () => {
    const { receive, delivered } = await startBridge();
    receive({ fromMe: true });
    receive({ remoteJid: 'status@broadcast', participant: OWNER });
    receive({}, { reactionMessage: { text: '👍' } });
    receive({ id: 'last' }, { extendedTextMessage: { text: 'A reply' } });
    await expect.poll(() => delivered).toMatchObject([{ id: 'last', text: 'A reply' }]);
  });

  test('a slow download holds up its own chat and no other', async () => {
    const { library, receive, delivered, mediaFolder } = await startBridge();
    const download = deferred<Readable>();
    library.download.mockReturnValueOnce(download.promise);
    receive({ id: 'photo' }, { imageMessage: { mimetype: 'image/jpeg', caption: 'Look' } });
    receive({ id: 'note' }, { audioMessage: { mimetype: 'audio/ogg; codecs=opus', ptt: true } });
    receive({ id: 'other', remoteJid: LID });
    await expect.poll(() => delivered).toMatchObject([{ id: 'other' }]);
    download.resolve(Readable.from([Buffer.from('jpeg')]));
    await expect
      .poll(() => delivered.slice(1))
      .toMatchObject([
        { text: 'Look', attachments: [{ kind: 'image', path: expect.stringContaining(mediaFolder) }] },
        { attachments: [{ kind: 'voice', mime: 'audio/ogg', path: expect.stringMatching(/\.ogg$/) }] },
      ]);
    expect(readFileSync(delivered[1]!.attachments![0]!.path, 'utf8')).toBe('jpeg');
  });

  test('a download that fails leaves a note and no file', async () => {
    const { library, receive, delivered, mediaFolder } = await startBridge();
    library.download.mockRejectedValueOnce(new Error('Failed to fetch https://example.com/?signature'));
    receive({}, { documentMessage: { fileName: 'a.pdf', caption: 'Read this' } });
    await expect
      .poll(() => delivered)
      .toMatchObject([{ text: 'Read this\n[An attachment was too large or could not be downloaded.]' }]);
    expect(readdirSync(mediaFolder)).toEqual([]);
  });

  test('text, files and typing go to the chat as the host names it', async () => {
    const { host, socket, open } = await startBridge();
    await open();
    await host.typing({ chatId: LID, on: true });
    await host.send({ chatId: LID, text: 'Done' });
    await host.sendFile({ chatId: LID, path: '/out/chart.png', caption: 'Sales' });
    await host.sendFile({ chatId: LID, path: '/out/report.pdf', caption: null });
    expect(socket().sendPresenceUpdate.mock.calls).toEqual([['composing', LID]]);
    expect(socket().sendMessage.mock.calls).toEqual([
      [LID, { text: 'Done', linkPreview: null }],
      [LID, { image: { url: '/out/chart.png' }, mimetype: 'image/png', caption: 'Sales' }],
      [LID, { document: { url: '/out/report.pdf' }, mimetype: 'application/pdf', fileName: 'report.pdf' }],
    ]);
  });
});
