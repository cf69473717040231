import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BYTES_PER_MS } from '../../examples/channel-kit/src/voice/audio.ts';
import { Call } from '../../examples/channel-kit/src/voice/call.ts';
import type { CallHost } from '../../examples/channel-kit/src/voice/call-host.ts';
import { TurnTakingEngine } from '../../examples/channel-kit/src/voice/compatible/engine.ts';
import { Utterances } from '../../examples/channel-kit/src/voice/compatible/utterances.ts';
import { intentOf, isReadingOf, verdictOf } from '../../examples/channel-kit/src/voice/words.ts';
import { silence, sound } from '../support/speech.ts';

const PROMPT = 'May I delete 3 notes? Say yes to continue, or go ahead in the chat.';

describe('a spoken yes', () => {
  test.each(['Yes.', 'yes please', 'permission granted', 'yes, always', 'OK, do it!'])('"%s" approves', (heard) => {
    expect(verdictOf(heard, PROMPT)).toBe('yes');
  });

  test.each([
    ['not okay', 'no'],
    ['don’t do it', 'no'],
    ['No, thank you.', 'no'],
    ['no, go ahead', 'unclear'],
    ['yesterday', 'unclear'],
    ['sure, but what will it delete?', 'unclear'],
    ['Okay?', 'unclear'],
    ['yes 不要', 'unclear'],
    ['always', 'unclear'],
    ['Thank you.', 'unclear'],
    ['', 'unclear'],
    ['say yes to continue', 'echo'],
    ['Go ahead.', 'echo'],
  ])('"%s" does not approve', (heard, verdict) => {
    expect(verdictOf(heard, PROMPT)).toBe(verdict);
  });

  test('a negation anywhere rules it out', () => {
    const words = fc.array(fc.constantFrom('yes', 'sure', 'okay', 'go ahead', 'do it', 'please'));
    const negation = fc.constantFrom('no', 'not', 'never', "don't", 'don’t', 'wait');
    fc.assert(
      fc.property(
        words,
        negation,
        words,
        (before, no, after) => verdictOf([...before, no, ...after].join(' ')) !== 'yes',
      ),
    );
  });
});

test.each([
  ['Call me back at 9.', { kind: 'call-back', when: 'at 9' }],
  [
    'Could you ring me in about an hour about the trip?',
    { kind: 'call-back', when: 'in about an hour', topic: 'the trip' },
  ],
  [
    'call me at a quarter to nine to check the oven',
    { kind: 'call-back', when: 'at a quarter to nine', topic: 'check the oven' },
  ],
  ['Call me back when the build is done.', { kind: 'question' }],
  ['Okay, call me back in ten minutes', { kind: 'call-back', when: 'in ten minutes' }],
  ['Call me in a minute about the oven, thanks.', { kind: 'call-back', when: 'in a minute', topic: 'the oven' }],
  ['Call me back.', { kind: 'call-back', when: '' }],
  ['Stop the music.', { kind: 'question' }],
  ['Stop, please!', { kind: 'stop' }],
  ['Okay, thanks, bye.', { kind: 'goodbye' }],
])('"%s" is understood', (heard, intent) => {
  expect(intentOf(heard)).toEqual(intent);
});

test.each([
  ['May I use move, with from: /tmp/a_1, count: 12?', true],
  ['May I use move with from slash tmp slash A underscore one, count twelve?', true],
  ['May I use move, with count: 12?', false],
  ['Yes, you may.', false],
])('"%s" is a full reading of the prompt: %s', (said, isFull) => {
  expect(isReadingOf(said, 'May I use move, with from: /tmp/a_1, count: 12?')).toBe(isFull);
});

test('utterances are the same wherever the stream is cut, and a click is none', () => {
  const stream = Buffer.concat([
    silence(2000),
    sound(400),
    silence(900),
    sound(40),
    silence(900),
    sound(200),
    silence(300),
    sound(200),
    silence(800),
  ]);
  fc.assert(
    fc.property(fc.integer({ min: 100, max: 50_000 }), (size) => {
      const utterances = new Utterances();
      const lengthsMs = [];
      for (let at = 0; at < stream.length; at += size)
        lengthsMs.push(...utterances.push(stream.subarray(at, at + size)).map(({ length }) => length / BYTES_PER_MS));
      expect(lengthsMs).toEqual([1500, 1600]);
    }),
    { numRuns: 20 },
  );
});

/** A call on a fake clock, in which playing takes a second and transcribing takes `transcriptionMs`. */
function startCall({ transcriptionMs = 0 } = {}) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const after = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));
  const host = {
    ask: vi.fn(() => after(100_000).then(() => 'The answer.')),
    approve: vi.fn(),
    stop: vi.fn(async () => true),
    schedule: vi.fn(async (when: string) => ({ ok: when === 'At nine.', text: `About ${when}` })),
    ended: vi.fn(),
  };
  const spoken: string[] = [];
  let words = '';
  const provider = {
    transcribe: vi.fn(async (_pcm: Buffer, _signal: AbortSignal, heard = words) =>
      after(transcriptionMs).then(() => heard),
    ),
    speak: async (text: string) => silence(spoken.push(text)),
  };
  const line = {
    cancelsEcho: false,
    play: vi.fn((_speech: unknown, _signal: AbortSignal) => after(1000)),
    show() {},
    close() {},
  };
  const call = new Call(host as unknown as CallHost, (context) => new TurnTakingEngine(provider, context), line);
  const wait = (ms = 2000) => vi.advanceTimersByTimeAsync(ms);
  const utter = async (text: string) => {
    words = text;
    call.hear(Buffer.concat([sound(400), silence(800)]));
    await wait(1);
  };
  return { call, host, line, provider, spoken, wait, utter };
}

describe('a call on a compatible server', () => {
  test('does not take a yes from before or during the prompt, however late it is transcribed', async () => {
    const { call, host, wait, utter } = startCall({ transcriptionMs: 5000 });
    await utter('Yes.');
    call.dialogue.approvals.open('ap1', PROMPT);
    await wait(500);
    await utter('Yes.');
    await wait(20_000);
    expect(host.approve).not.toHaveBeenCalled();
    await utter('Yes.');
    await wait(5000);
    expect(host.approve.mock.calls).toEqual([['ap1', true]]);
    expect(host.ask).not.toHaveBeenCalled();
  });

  test('asks again after an unclear answer, but not after noise or an echo', async () => {
    const { call, host, spoken, wait, utter } = startCall();
    call.dialogue.approvals.open('ap1', PROMPT);
    await wait();
    for (const heard of ['Thank you.', 'say yes to continue', 'sure, but what will it delete?']) await utter(heard);
    await wait();
    expect(spoken).toEqual([expect.stringContaining(PROMPT), expect.stringMatching(/^I need a plain answer/)]);
    await utter('Don’t.');
    expect(host.approve.mock.calls).toEqual([['ap1', false]]);
  });

  test('gives a yes that the chat overtook neither to the next approval nor to the agent', async () => {
    const { call, host, wait, utter } = startCall({ transcriptionMs: 5000 });
    await utter('Tidy up.');
    await wait(5000);
    call.dialogue.approvals.open('ap1', 'First?');
    call.dialogue.approvals.open('ap2', 'Second?');
    await wait();
    await utter('Yes.');
    call.dialogue.approvals.close('ap1');
    await wait(6000);
    call.dialogue.approvals.close('ap2');
    await utter('Yes.');
    await wait(6000);
    expect(host.approve).not.toHaveBeenCalled();
    expect(host.ask.mock.calls).toEqual([['Tidy up.']]);
  });

  test('speaks progress only after a silence, and drops the answer to work that was stopped', async () => {
    const { call, spoken, wait, utter } = startCall();
    await utter('Tidy up.');
    call.progress('Looking');
    await wait(10_000);
    call.progress('Sorting');
    await wait();
    await utter('Stop.');
    await wait(200_000);
    expect(spoken).toEqual(['Sorting', 'Stopped.']);
  });

  test('takes the reply to "when?" as the time of the same call-back', async () => {
    const { host, wait, utter } = startCall();
    await utter('Call me back later about the trip.');
    await wait();
    await utter('At nine.');
    expect(host.schedule.mock.calls).toEqual([
      ['later', 'the trip'],
      ['At nine.', 'the trip'],
    ]);
    expect(host.ask).not.toHaveBeenCalled();
  });

  test('sends no sound while muted, and ends its work on a goodbye', async () => {
    const { call, host, provider, wait, utter } = startCall();
    call.mute(true);
    await utter('A private remark.');
    expect(provider.transcribe).not.toHaveBeenCalled();
    call.mute(false);
    await utter('Goodbye.');
    await wait();
    expect(host.stop).toHaveBeenCalledOnce();
    expect(host.ended.mock.calls).toMatchObject([
      [{ outcome: 'completed', transcript: [{ role: 'owner' }, { role: 'mercury' }] }],
    ]);
  });

  test('ends when its line never finishes playing', async () => {
    const { call, host, line, wait } = startCall();
    line.play.mockImplementation(
      (_, signal) => new Promise((_, reject) => (signal.onabort = () => reject(signal.reason))),
    );
    void call.say('Hello.');
    await wait(20_000);
    expect(host.ended.mock.calls).toMatchObject([[{ outcome: 'failed: The sound could not be played in time.' }]]);
  });

  test('speaks a long answer in pieces, losing nothing', async () => {
    const { call, spoken, wait } = startCall();
    const answer = `${'One sentence. '.repeat(400)}${'😀'.repeat(700)}`;
    void call.say(answer);
    await wait(60_000);
    expect(spoken.join('')).toBe(answer);
    expect(spoken[0]).toMatch(/^.{500,602}(?<=\. )$/);
  });
});
