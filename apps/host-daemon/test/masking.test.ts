import { connect } from '@plugyard/host-daemon/client';
import { expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { channelPlugin, playChannel } from './chats.ts';
import { connectClient, WAYS } from './gateway-support.ts';
import { serveModel } from './model.ts';
import { notes } from './plugins.ts';

test('every caller is told that a result was masked, and the command that it names unmasks it', async () => {
  const model = await serveModel((last) => (last === 'read' ? { tool: 'notes__read', input: {} } : `Outcome: ${last}`));
  const daemon = await openDaemon({ env: model.env });
  const { api, home, url } = daemon;
  await daemon.install(notes());
  await daemon.install(channelPlugin());
  await api.secrets.set('notes', 'NOTES_KEY', 'alice.smith');
  await api.tools.call('notes__write', { text: 'Ask alice.smith' }, { role: 'owner' });

  const { token } = await api.tokens.create('client', { readOnly: true });
  const cli = openCli({ PLUGYARD_HOME: home });
  const chat = playChannel(api);
  await chat.write('read');
  await chat.reply('Outcome');
  const answers: unknown[] = [model.requests.at(-1).messages.at(-1), await cli.run('call', 'notes__read')];
  for (const way of WAYS) answers.push(await (await connectClient(way, daemon, { token })).call('notes__read', {}));
  for (const answer of answers)
    expect(JSON.stringify(answer)).toMatch(/Ask \[secret].*plugyard secrets unmask notes NOTES_KEY/);
  expect(await (await connect({ url, token })).tools.call('notes__read')).toMatchObject({
    text: expect.stringContaining('Ask [secret]'),
    masked: { settings: ['NOTES_KEY'], remedy: { action: 'unmask', instance: 'notes', secret: 'NOTES_KEY' } },
  });

  await cli.run('secrets', 'unmask', 'notes', 'NOTES_KEY');
  expect((await cli.run('secrets', 'list', 'notes')).stdout).toContain('not masked');
  expect(await cli.run('call', 'notes__read')).toMatchObject({ stdout: expect.stringContaining('alice'), stderr: '' });
  expect(await cli.json('secrets', 'mask', 'notes', 'NOTES_KEY')).toMatchObject({ masked: true });
});
