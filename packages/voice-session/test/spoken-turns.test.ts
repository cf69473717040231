import { expect, test } from 'vitest';
import { openLine, tool } from './open-line.ts';

async function asking() {
  const line = openLine();
  await line.pickUp();
  const answer = line.send('ask', { question: 'What is new?' });
  return { ...line, answer, turn: line.turns[0]! };
}

async function approving() {
  const line = await asking();
  return { ...line, decision: line.turn.approver!.ask({ tool, input: { reason: 'lunch' } }, line.turn.signal) };
}
type Approving = Awaited<ReturnType<typeof approving>>;

test.each([
  { from: 'stranger', voiceReady: true },
  { from: 'owner', voiceReady: 'true' },
  { from: 'owner', voiceReady: false },
])('a call with %j is refused, and can run nothing', async (params) => {
  const { send, turns } = openLine();
  expect(await send('incoming', params)).toMatchObject({ accept: false });
  await expect(send('briefing')).rejects.toMatchObject({ code: 'NOT_ALLOWED' });
  await expect(send('ask', { question: 'Hello?' })).rejects.toMatchObject({ code: 'NOT_ALLOWED' });
  expect(await send('approve', { approvalId: 'ap1', approved: true })).toMatchObject({ ok: false });
  expect(await send('stop')).toEqual({ stopped: false });
  expect(turns).toEqual([]);
});

test('a placed call is briefed once', async () => {
  const { send, voice } = openLine();
  voice.expectCall();
  expect(await send('briefing')).toHaveProperty('instructions');
  await expect(send('briefing', { callId: 'c2' })).rejects.toMatchObject({ code: 'NOT_ALLOWED' });
});

test('a turn reports its tools, and its written part is posted, not spoken', async () => {
  const { turn, answer, notices, chat } = await asking();
  turn.onEvent!({ type: 'tool', tool });
  turn.finish('Two things.\nFor the chat: a list');
  expect(await answer).toEqual({ answer: 'Two things.' });
  expect(notices).toEqual([{ method: 'progress', callId: 'c1', activity: 'using call owner from phone' }]);
  expect(chat).toEqual(['a list']);
});

test('the call hears of posted files, and the last four go with the next question', async () => {
  const { post, send, turns, notices, answer } = await asking();
  for (const name of 'abcde') post(name);
  void send('ask', { question: 'And these?' });
  expect((await answer).answer).toContain('in the chat');
  expect(notices.filter(({ method }) => method === 'context')).toHaveLength(5);
  expect(turns[1]!.attachments!.map(({ name }) => name)).toEqual(['b', 'c', 'd', 'e']);
});

test('a slow turn gets a holding answer and finishes in the chat', async () => {
  const { pass, answer, turn, chat } = await asking();
  await pass(90_000);
  expect((await answer).answer).toContain('taking a while');
  turn.finish('Done.');
  await pass(0);
  expect(chat).toEqual(['Done.']);
});

test('the holding answer waits while an approval is open', async () => {
  const { pass, send, turn, answer } = await approving();
  await pass(100_000);
  await send('approve', { approvalId: 'ap1', approved: true });
  turn.finish('Done.');
  expect(await answer).toEqual({ answer: 'Done.' });
});

test.each<[string, (line: Approving) => unknown, string, string, string]>([
  [
    'a spoken yes',
    ({ send }) => send('approve', { approvalId: 'ap1', approved: true, decision: 'always' }),
    'once',
    'yes',
    'voice',
  ],
  [
    'anything but true',
    ({ send }) => send('approve', { approvalId: 'ap1', approved: 'always' }),
    'deny',
    'no',
    'voice',
  ],
  ['the chat', ({ prompts }) => prompts[0]!.answer('always'), 'always', 'always', 'chat'],
  ['silence', ({ pass }) => pass(120_000), 'deny', 'no', 'timeout'],
  ['a stop', ({ send }) => send('stop'), 'deny', 'no', 'timeout'],
  ['a hang-up', ({ send }) => send('ended'), 'deny', 'no', 'timeout'],
  ['a crash', ({ crash }) => crash(), 'deny', 'no', 'timeout'],
])('%s settles an approval for good', async (_, act, expected, decision, via) => {
  const line = await approving();
  await act(line);
  expect(await line.decision).toBe(expected);
  expect(await line.send('approve', { approvalId: 'ap1', approved: true })).toMatchObject({ ok: false });
  expect(line.prompts[0]!.signal.aborted).toBe(true);
  expect(line.notices).toMatchObject([
    { method: 'approval', approvalId: 'ap1' },
    { method: 'approval-resolved', decision, via },
  ]);
});

test('stop ends the turn and says whether one was running', async () => {
  const { send, turn, answer } = await asking();
  expect(await send('stop')).toEqual({ stopped: true });
  expect(turn.signal.aborted).toBe(true);
  expect(await answer).toEqual({ answer: 'I have stopped.' });
  expect(await send('stop')).toEqual({ stopped: false });
});

test('a call is summed up in the chat, once', async () => {
  const { pickUp, send, chat } = openLine();
  await pickUp();
  const ended = { outcome: 'completed', durationSec: 65, transcript: [{ role: 'owner', text: 'Hello' }, null] };
  await send('ended', ended);
  await send('ended', ended);
  expect(chat).toEqual(['Call ended after 1 min 5 s.\n\n**You:** Hello']);
});

test('a desktop session reports only failures', async () => {
  const { send, chat } = openLine({ type: 'desktop' });
  for (const outcome of ['completed', 'failed: no microphone']) {
    await send('briefing');
    await send('ended', { outcome });
  }
  expect(chat).toEqual(['The call failed: no microphone']);
});
