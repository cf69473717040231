import { KeptFiles } from '@plugyard/chat';
import { expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openHost } from '../../../test/support/host.ts';

const DAY_MS = 24 * 3600_000;

test("a chat's file is removed after 30 days, across a restart, even if another was removed by hand", async () => {
  const { host } = await openHost();
  const clock = fakeClock();
  const errors: unknown[] = [];
  const first = new KeptFiles(host, clock, (error) => errors.push(error));
  const keep = (name: string) => first.keep({ name, mimeType: 'text/plain', bytes: Buffer.from('a') }, 'chat:me');
  await host.assets.remove((await keep('gone.txt')).id);
  await keep('old.txt');
  first.close();
  clock.advance(29.5 * DAY_MS);
  await keep('new.txt');

  const second = new KeptFiles(host, clock, (error) => errors.push(error));
  expect(await host.assets.list()).toHaveLength(2);
  clock.advance(DAY_MS);
  await expect.poll(() => host.records('chat-files').list('')).toHaveLength(1);
  expect(await host.assets.list()).toMatchObject([{ name: 'new.txt', createdBy: 'chat:me' }]);
  expect(errors).toEqual([]);
  second.close();
});
