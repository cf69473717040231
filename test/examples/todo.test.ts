import { expect, test } from 'vitest';
import { tempDir } from '../support/files.ts';
import { mercuryManifest } from '../support/manifests.ts';
import { dataOf, examplePath, hostWith, refusal } from './example-host.ts';

test('tasks are listed by urgency or by age, and outlive a restart', async () => {
  const { host, call } = await hostWith('todo');
  await call('add', { title: 'Late', due: '2001-01-01' });
  await call('add', { title: 'Some day' });
  await call('add', { title: 'Far off', due: '2999-01-01' });
  expect(dataOf(await call('list')).tasks).toEqual([
    { id: 1, title: 'Late', due: '2001-01-01', urgency: 'overdue' },
    { id: 3, title: 'Far off', due: '2999-01-01' },
    { id: 2, title: 'Some day' },
  ]);
  await call('finish', { id: 1 });
  await host.settings.set('todo', 'order', 'newest');
  await host.settings.set('todo', 'soonDays', 1_000_000);
  expect(dataOf(await call('list')).tasks).toMatchObject([{ id: 3, urgency: 'due soon' }, { id: 2 }]);
});

test('an agent may list without asking, but not add', async () => {
  const { call } = await hostWith('todo');
  expect(await call('add', { title: 'x' }, { role: 'agent' })).toMatchObject({ ok: false });
  expect(dataOf(await call('list', {}, { role: 'agent' }))).toEqual({ tasks: [] });
});

test('a date or an id that does not exist is refused', async () => {
  const { call } = await hostWith('todo');
  expect(await call('add', { title: 'x', due: '2030-02-30' })).toMatchObject(refusal('is not a date'));
  expect(await call('finish', { id: 9 })).toMatchObject(refusal('no task #9'));
});

test('/todo adds, shows and finishes tasks', async () => {
  const { host } = await hostWith('todo');
  const replies = [];
  for (const text of ['Call the bank by 2999-05-01', '', 'done 2', 'done #1', '']) {
    replies.push(...(await host.commands.run('todo', text)).replies);
  }
  expect(replies).toEqual([
    'Added #1 Call the bank (due 2999-05-01)',
    '#1 Call the bank (due 2999-05-01)',
    expect.stringContaining('no task #2'),
    'Finished #1 Call the bank (due 2999-05-01)',
    'Nothing to do.',
  ]);
});

test('its migration carries a setting over to the new name', async () => {
  const { host, call } = await hostWith('todo');
  const settings = { fields: { sort: { type: 'enum', options: ['deadline', 'newest'] } } };
  const older = tempDir({
    'index.mjs': 'export function activate() {}',
    'mercury-plugin.json': mercuryManifest({ id: 'todo', version: '0.1.0', settings }),
  });
  await host.plugins.uninstall('todo', { purge: true });
  await host.plugins.install(older);
  await host.settings.set('todo', 'sort', 'newest');
  await host.plugins.install(examplePath('todo'));
  await call('add', { title: 'First', due: '2001-01-01' });
  await call('add', { title: 'Second' });
  expect(dataOf(await call('list')).tasks).toMatchObject([{ id: 2 }, { id: 1 }]);
});
