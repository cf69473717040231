import { failure } from '@plugyard/core';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openLine } from './open-line.ts';

const MINUTE_MS = 60_000;
const WEST = 'America/Los_Angeles';
const EAST = 'America/New_York';
const FRIDAY = '2027-01-15T07:00-08:00';

afterEach(() => void vi.unstubAllEnvs());

describe.each([
  ['UTC', 0],
  ['Asia/Kolkata', -330],
  [EAST, 300],
])('on a host in %s', (hostZone, offset) => {
  test.each([
    ['at 5 pm', WEST, FRIDAY, '2027-01-16T01:00Z', 'Friday 15 January, at 5:00 PM Pacific'],
    ['at 9', WEST, '2027-01-15T14:00-08:00', '2027-01-16T05:00Z', '9:00 PM'],
    ['at 9', WEST, '2027-01-15T22:00-08:00', '2027-01-16T17:00Z', '9:00 AM'],
    ['at 1 am', WEST, '2027-01-15T01:57-08:00', '2027-01-16T09:00Z', 'tomorrow'],
    ['tomorrow at 9 am', EAST, '2027-03-13T12:00-05:00', '2027-03-14T13:00Z', '9:00 AM'],
    ['tomorrow at 2:30 am', EAST, '2027-03-13T12:00-05:00', '2027-03-14T07:30Z', '3:30 AM'],
    ['tomorrow at 1:30 am', EAST, '2027-11-06T12:00-04:00', '2027-11-07T05:30Z', '1:30 AM'],
    ['in half an hour', WEST, FRIDAY, '2027-01-15T15:30Z', '7:30 AM'],
    ['1h30m', WEST, FRIDAY, '2027-01-15T16:30Z', '8:30 AM'],
    ['after 1.5 hrs', WEST, FRIDAY, '2027-01-15T16:30Z', '8:30 AM'],
    ['90s', WEST, FRIDAY, '2027-01-15T15:01:30Z', '7:01 AM'],
    ['ASAP!', WEST, FRIDAY, '2027-01-15T15:00:05Z', '7:00 AM'],
    ['Friday noon', WEST, FRIDAY, '2027-01-15T20:00Z', '12:00 PM'],
    ['Monday at 3', WEST, FRIDAY, '2027-01-18T23:00Z', '3:00 PM'],
    ['Friday at midnight', WEST, FRIDAY, '2027-01-16T08:00Z', '12:00 AM'],
    ['tomorrow morning', WEST, FRIDAY, '2027-01-16T17:00Z', '9:00 AM'],
    ['tonight at 8', WEST, FRIDAY, '2027-01-16T04:00Z', '8:00 PM'],
    ['5.30 p.m. tomorrow', WEST, FRIDAY, '2027-01-17T01:30Z', '5:30 PM'],
    ['nine thirty', WEST, FRIDAY, '2027-01-15T17:30Z', '9:30 AM'],
    ['2027-01-20T10:00', WEST, FRIDAY, '2027-01-20T18:00Z', '10:00 AM'],
    ['in 30 days', WEST, FRIDAY, '2027-02-14T15:00Z', '14 February'],
  ])('"%s" in %s at %s rings at %s', async (when, zone, now, due, readBack) => {
    vi.stubEnv('TZ', hostZone);
    expect(new Date(FRIDAY).getTimezoneOffset()).toBe(offset);
    const { send, pass, rings } = openLine({ zone, clock: fakeClock(Date.parse(now)) });
    expect(await send('schedule', { when })).toEqual({ ok: true, text: expect.stringContaining(readBack) });
    await pass(Date.parse(due) - Date.parse(now) - 1);
    expect(rings).toHaveLength(0);
    await pass(1);
    expect(rings).toMatchObject([{ input: { reason: 'checking in' } }]);
  });
});

test.each([
  ['Call me back at 5 p.m.', '15 January, at 5:00 PM'],
  ['at 5 p.m', '15 January, at 5:00 PM'],
  ['5 P. M. tomorrow', '16 January, at 5:00 PM'],
  ['tomorrow at 9 a.m.?', '16 January, at 9:00 AM'],
  ['in a minute, thanks', '7:01 AM'],
  ['in a minute. Thank you!', '7:01 AM'],
  ['Okay, call me back in ten minutes', '7:10 AM'],
  ['Um, how about 5:30, please?', '15 January, at 5:30 PM'],
  ['Monday, January 18, at 3 p.m. sharp', '18 January, at 3:00 PM'],
  ['Jan. 20, 2027 at 10 a.m.', '20 January, at 10:00 AM'],
  ['at quarter to five', '15 January, at 4:45 PM'],
  ['a quarter to 1', '15 January, at 12:45 PM'],
  ['at quarter to twelve p.m.', '15 January, at 11:45 AM'],
  ['at quarter to midnight', '15 January, at 11:45 PM'],
  ['at ten to five', '15 January, at 4:50 PM'],
  ['at quarter past seven', '15 January, at 7:15 AM'],
  ['tomorrow at twenty-five past eight in the evening', '16 January, at 8:25 PM'],
  ['at half past nine', '15 January, at 9:30 AM'],
  ['at 12 minutes to noon', '15 January, at 11:48 AM'],
  ['in a quarter of an hour', '7:15 AM'],
])('"%s", said at 7 in the morning, is planned for %s', async (when, readBack) => {
  const { send, command } = openLine({ zone: WEST, clock: fakeClock(Date.parse(FRIDAY)) });
  expect(await send('schedule', { when })).toEqual({ ok: true, text: expect.stringContaining(readBack) });
  expect(await command('call', `${when} to talk`)).toMatch(new RegExp(`${readBack}.*about talk`));
});

test.each([
  '',
  'later',
  'thanks',
  'in 5 to 10 minutes',
  'from 5 to 6',
  'not at 5',
  'quarter to',
  'tomorrow',
  'at 5 or 6',
  '3/4 at 5',
  'in 31 days',
  'yesterday at 5',
  '5 minutes ago',
  'at 25',
])('"%s" is asked about, and nothing is planned', async (when) => {
  const { send, command } = openLine();
  expect(await send('schedule', { when })).toEqual({ ok: false, text: expect.stringContaining('should I call?') });
  expect(await command('calls')).toBe('No calls are planned.');
});

async function ringing() {
  const line = openLine();
  await line.command('call', 'in 1 minute about the trip');
  await line.pass(MINUTE_MS);
  return line;
}

test('a call-back survives a restart and rings once', async () => {
  const { command, voice, clock, records } = openLine();
  await command('call', 'in about an hour to talk');
  voice.close();
  const { pass, rings, send } = openLine({ clock, records });
  await pass(60 * MINUTE_MS);
  expect(await send('briefing')).toHaveProperty('instructions');
  await rings[0]!.finish('answered');
  await pass(60 * MINUTE_MS);
  expect(rings).toMatchObject([{ input: { reason: 'talk' } }]);
});

test('one that was ringing at a restart is reported, not placed again', async () => {
  const { voice, clock, records } = await ringing();
  voice.close();
  const { pass, rings, chat } = openLine({ clock, records });
  await pass(0);
  expect({ rings, chat }).toEqual({ rings: [], chat: [expect.stringContaining('interrupted')] });
});

test.each([
  [120, 1],
  [121, 0],
])('%i minutes late, it is placed %i times', async (lateMinutes, count) => {
  const { command, voice, clock, records } = openLine();
  await command('call', 'in 1 minute');
  voice.close();
  clock.advance((1 + lateMinutes) * MINUTE_MS);
  const { pass, rings, chat } = openLine({ clock, records });
  await pass(0);
  expect([rings.length, chat.length]).toEqual([count, 1 - count]);
});

test.each(['busy', 'no_answer', 'failed: no route'])(
  'after "%s" it is tried once more, then reported',
  async (outcome) => {
    const { rings, pass, chat, send } = await ringing();
    await rings[0]!.finish(outcome);
    await expect(send('briefing')).rejects.toMatchObject({ code: 'NOT_ALLOWED' });
    await pass(5 * MINUTE_MS);
    await rings[1]!.finish(outcome);
    await pass(60 * MINUTE_MS);
    expect(rings).toHaveLength(2);
    expect(chat).toEqual([`I was to call you about the trip, but could not reach you: ${outcome}`]);
  },
);

test('a call-back that the owner declines does not ring again', async () => {
  const { rings, pass, chat } = await ringing();
  await rings[0]!.finish('declined: the owner did not pick up.');
  await pass(60 * MINUTE_MS);
  expect(rings).toHaveLength(1);
  expect(chat).toEqual([expect.stringMatching(/the trip.*you declined/)]);
});

test('missing setup is reported without a retry', async () => {
  const { rings, chat, command } = await ringing();
  await rings[0]!.finish(failure('NEEDS_SETUP', 'No key.'));
  expect(chat).toEqual([expect.stringContaining('No key.')]);
  expect(await command('calls')).toBe('No calls are planned.');
});

test('/calls lists the soonest first, and a cancelled call never rings', async () => {
  const { command, pass, rings } = openLine();
  await command('call', 'in 2 hours about dinner');
  await command('call', 'in 1 hour about lunch');
  expect(await command('calls')).toMatch(/^1\. .*lunch.*\n2\. .*dinner/);
  expect(await command('calls', 'cancel 3')).toContain('no such call');
  expect(await command('calls', 'cancel 1')).toContain('lunch');
  expect(await command('calls', 'cancel all')).toContain('dinner');
  await pass(180 * MINUTE_MS);
  expect(rings).toEqual([]);
});
