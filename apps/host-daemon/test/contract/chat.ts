import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { channelPlugin, openTerminal, playChannel } from '../chats.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'lists channels, and links them and chats in a daemon alone'({ api, isDaemon }) {
    await api.plugins.install(tempDir(channelPlugin()));
    expect(await api.channels.list()).toMatchObject([{ id: 'phone', type: 'whatsapp' }]);
    expect(await api.channels.info('phone')).toMatchObject({ id: 'phone', unsent: 0 });
    if (!isDaemon) {
      const attempts = [
        api.channels.pair('phone'),
        api.channels.unlink('phone'),
        api.channels.test('phone'),
        api.chat.send('hi', '1'),
        api.chat.open(() => {}, new AbortController().signal),
      ];
      await Promise.all(
        attempts.map((attempt) => expect(attempt).rejects.toMatchObject({ code: 'DAEMON_UNAVAILABLE' })),
      );
      return;
    }
    expect(await api.channels.test('phone')).toMatchObject({ status: { state: 'connected' } });
    await api.channels.unlink('phone');
    const pairing = api.channels.pair('phone', {
      wait: true,
      onStatus: () => void playChannel(api).emit('channel/status', { state: 'connected' }),
    });
    expect(await pairing).toEqual({ state: 'connected' });

    const terminal = await openTerminal(api);
    await terminal.write('/help');
    await terminal.reply('/plugins');
    await terminal.leave();
  },
} satisfies Cases;
