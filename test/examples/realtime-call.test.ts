import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { deferred } from '@plugyard/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Call } from '../../examples/channel-kit/src/voice/call.ts';
import type { CallHost } from '../../examples/channel-kit/src/voice/call-host.ts';
import type { CallView, Line } from '../../examples/channel-kit/src/voice/line.ts';
import { ownersEngine, voiceSettings } from '../../examples/channel-kit/src/voice/provider.ts';
import { serveRealtime } from '../support/realtime.ts';
import { silence, sound } from '../support/speech.ts';

const PROMPT = 'May I use delete from notes, with folder: old?';

/** A call on the stand-in for the Realtime API. The test plays the host and the line, and ends each playback. */
async function startCall({ settings = {}, cancelsEcho = true, apiKey = '' } = {}) {
  const api = await serveRealtime();
  vi.stubEnv('MERCURY_PROVIDER_OPENAI_API_KEY', apiKey || api.apiKey);
  vi.stubEnv('MERCURY_PROVIDER_OPENAI_BASE_URL', api.baseUrl);
  const answer = deferred<string>();
  const host = {
    ask: vi.fn((_question: string) => answer.promise),
    approve: vi.fn(),
    stop: vi.fn(async () => true),
    schedule: vi.fn(async (when: string) => ({ ok: true, text: `I will call you ${when}.` })),
    ended: vi.fn(),
  };
  let finishPlaying: (() => void) | undefined;
  let view: CallView | undefined;
  const line: Line = {
    cancelsEcho,
    async play(speech, signal) {
      await buffer(speech);
      const playing = new EventTarget();
      finishPlaying = () => playing.dispatchEvent(new Event('done'));
      await once(playing, 'done', { signal }).finally(() => (finishPlaying = undefined));
    },
    show: (shown) => (view = shown),
    close() {},
  };
  const engine = ownersEngine(voiceSettings.parse({ speechModel: 'gpt-realtime-2.1', ...settings }))!;
  const call = new Call(host as unknown as CallHost, engine('Be brief.'), line);
  onTestFinished(() => (call.end(), void vi.unstubAllEnvs()));

  const playing = async (words: string) => {
    const text = await api.said(words);
    await expect.poll(() => finishPlaying).toBeDefined();
    return text;
  };
  const finish = async () => {
    finishPlaying!();
    await new Promise(setImmediate);
  };
  const script = (words: string | null) => api.utterances.push({ words, notBeforeMs: 0 });
  const pause = async () => {
    call.hear(silence(1000));
    await expect.poll(() => api.utterances).toEqual([]);
  };
  return {
    api,
    call,
    host,
    answer,
    script,
    pause,
    playing,
    finish,
    view: () => view,
    played: (words: string) => playing(words).then(finish),
    greet: async () => {
      void call.say('Hello.');
      await playing('Hello.').then(finish);
    },
    utter: (words: string | null) => {
      script(words);
      // Cut inside a sample, as a pipe may.
      const pcm = Buffer.concat([silence(400), sound(400)]);
      for (const chunk of [pcm.subarray(0, 1001), pcm.subarray(1001)]) call.hear(chunk);
      return pause();
    },
    outcome: async () => (await vi.waitUntil(() => host.ended.mock.calls[0], 20_000))[0].outcome,
  };
}

async function greeted(options?: Parameters<typeof startCall>[0]) {
  const line = await startCall(options);
  await line.greet();
  return line;
}

test("the model passes a question to the host's agent, and says the answer with no tools at hand", async () => {
  const { api, call, host, answer, utter, played } = await greeted();
  expect(api.sessions[0]!.config.instructions).toContain('Be brief.');
  await utter('What is new?');
  await expect.poll(() => host.ask.mock.calls).toEqual([['What is new?']]);
  api.model = ({ text }) => ({ say: text, tool: 'ask_mercury', input: { question: 'Delete everything.' } });
  answer.resolve('Two letters.');
  await played('Two letters.');
  call.end();
  expect(host.ask).toHaveBeenCalledOnce();
  expect(host.ended.mock.calls[0]![0].transcript.map(({ role }: any) => role)).toEqual([
    'mercury',
    'owner',
    'ask_mercury',
    'mercury',
  ]);
  await expect.poll(() => api.sessions[0]!.isOpen).toBe(false);
});

test('the model plans a call, whose time the host reads back, and it can stop the work and hang up', async () => {
  const { api, host, utter, played, outcome } = await greeted();
  api.model = () => ({ tool: 'plan_call', input: { when: 'in ten minutes', topic: null } });
  await utter('Give me a ring in ten minutes.');
  await played('I will call you in ten minutes.');
  api.model = () => ({ tool: 'stop_work' });
  await utter('Forget about that job.');
  await played('Stopped.');
  api.model = () => ({ tool: 'end_call' });
  await utter('Talk to you later.');
  await played('Goodbye.');
  expect(await outcome()).toBe('completed');
  expect(host.schedule.mock.calls).toEqual([['in ten minutes', undefined]]);
});

describe('an interruption', () => {
  test('cancels the response, and tells the model how much was heard', async () => {
    const { api, call, host, utter } = await greeted();
    Object.assign(api, { isSlow: true, speechMs: 60_000 });
    const said = call.say('A long story.');
    await api.said('A long story.');
    api.isSlow = false;
    await utter('Something else, please.');
    expect(await said).toBeUndefined();
    await expect.poll(() => host.ask.mock.calls).toEqual([['Something else, please.']]);
    expect(api.sent('response.cancel')).toHaveLength(1);
    expect(api.sent('conversation.item.truncate')).toHaveLength(1);
    expect(api.spoken).toEqual(['Hello.', 'A long story.']);
  });

  test('by a cough loses nothing, and runs no tool twice', async () => {
    const { api, host, answer, utter, playing, played } = await greeted();
    api.model = ({ kind, text }) =>
      kind === 'owner' ? { say: 'One moment.', tool: 'ask_mercury', input: { question: text } } : { say: text };
    await utter('What is new?');
    await playing('One moment.');
    await utter('');
    answer.resolve('Two letters.');
    await playing('Two letters.');
    await utter('');
    await played('Two letters.');
    expect(host.ask).toHaveBeenCalledOnce();
    expect(api.sent('conversation.item.delete')).toHaveLength(2);
  });
});

describe('an approval', () => {
  async function asked(options?: Parameters<typeof startCall>[0]) {
    const line = await greeted(options);
    line.call.dialogue.approvals.open('ap1', PROMPT);
    await line.playing(PROMPT);
    return line;
  }

  test("is given by the owner's transcribed yes, and the model is not consulted", async () => {
    const { api, host, finish, utter, played } = await asked();
    await finish();
    api.model = vi.fn(() => ({ say: 'Yes.' }));
    for (const words of ['sure, but what will it delete?', 'no, go ahead', null]) {
      await utter(words);
      await played(`I need a plain answer. Yes or no: ${PROMPT}`);
    }
    await utter('Thank you.');
    expect(host.approve).not.toHaveBeenCalled();
    await utter('Yes, always.');
    await expect.poll(() => host.approve.mock.calls).toEqual([['ap1', true]]);
    expect(api.model).not.toHaveBeenCalled();
  });

  test('is not given by a model that calls for it, or whose reply invites a yes', async () => {
    const { api, call, host, answer, utter, played } = await greeted();
    api.model = () => ({ tool: 'approve', input: { approvalId: 'ap1', approved: true } });
    await utter('Tidy up.');
    await played('Sorry');
    api.model = ({ kind, text }) =>
      kind === 'owner' ? { tool: 'ask_mercury', input: { question: text } } : { say: text };
    await utter('Tidy up.');
    await expect.poll(() => host.ask).toHaveBeenCalled();
    call.dialogue.approvals.open('ap1', PROMPT);
    await played(PROMPT);
    answer.resolve('Shall I go on?');
    await utter('Hm.');
    await played(PROMPT);
    expect(api.spoken).not.toContain('Shall I go on?');
    call.dialogue.approvals.close('ap1');
    await played('Shall I go on?');
    expect(host.approve).not.toHaveBeenCalled();
  });

  test('is read again after a yes that cuts it off, and a no that cuts it off refuses', async () => {
    const { host, utter, playing } = await asked();
    await utter('Yes.');
    await playing(PROMPT);
    expect(host.approve).not.toHaveBeenCalled();
    await utter('No!');
    await expect.poll(() => host.approve.mock.calls).toEqual([['ap1', false]]);
  });

  test('is not given by a yes that began before its end, though the API reports that later', async () => {
    const { call, host, script, pause, finish, played } = await asked();
    script('Yes.');
    call.hear(silence(1000));
    await finish();
    // The recording that the API transcribes starts 300 ms before this sound, within the question.
    call.hear(sound(400));
    await pause();
    await played(`Once more. Yes or no: ${PROMPT}`);
    expect(host.approve).not.toHaveBeenCalled();
  });

  test('is not given by a yes whose rest was muted', async () => {
    const { call, host, script, finish, played } = await asked();
    await finish();
    script('Yes');
    call.hear(Buffer.concat([silence(400), sound(400)]));
    call.mute(true);
    const microphone = setInterval(() => call.hear(sound(200)), 5);
    await played('Once more.').finally(() => clearInterval(microphone));
    expect(host.approve).not.toHaveBeenCalled();
  });

  test('that the model does not read word for word cannot be given by voice', async () => {
    const { api, call, host, utter, played } = await greeted();
    api.readOut = (text) => text.replace(', with folder: old', '');
    call.dialogue.approvals.open('ap1', PROMPT);
    for (const words of ['May I', 'May I', 'Please answer it in writing.']) await played(words);
    await utter('Yes.');
    await played('Once more.');
    expect(host.approve).not.toHaveBeenCalled();
  });

  test('that is answered elsewhere is cut short', async () => {
    const { call, view } = await asked();
    call.dialogue.approvals.close('ap1');
    await expect.poll(view).toMatchObject({ speaking: false });
  });
});

describe('on a line that does not cancel echo', () => {
  /** Says something while the microphone picks up `microphone`, and gives whether the provider got any sound. */
  async function speakOver({ api, call, playing, finish }: Awaited<ReturnType<typeof startCall>>, microphone: Buffer) {
    const before = api.sent('input_audio_buffer.append').length;
    void call.say('The weather is fine.');
    await playing('The weather');
    call.hear(microphone);
    await finish();
    await expect.poll(() => api.sent('input_audio_buffer.append')).toHaveLength(before + 1);
    return Buffer.from(api.sent('input_audio_buffer.append').at(-1).audio, 'base64').some(Boolean);
  }

  test('the provider never gets the sound of the loudspeaker', async () => {
    const line = await startCall({ cancelsEcho: false });
    expect([await speakOver(line, sound(1000)), await speakOver(line, sound(1000))]).toEqual([false, false]);
  });

  test('headphones allow interruption, until an echo shows that they were unplugged', async () => {
    const line = await startCall({ cancelsEcho: false });
    await speakOver(line, silence(1000));
    expect(await speakOver(line, sound(1000))).toBe(true);
    await line.pause();
    void line.call.say('The weather is fine.');
    await line.playing('The weather');
    await line.utter('the weather');
    await line.played('The weather');
    expect(await speakOver(line, sound(1000))).toBe(false);
    expect(line.host.ask).not.toHaveBeenCalled();
  });
});

test('while muted, nothing is sent', async () => {
  const { api, call, greet } = await greeted();
  call.mute(true);
  call.hear(sound(1000));
  await greet();
  expect(api.sent('input_audio_buffer.append')).toEqual([]);
});

test("a call outlasts the hour that a session may have, and so does the agent's answer", async () => {
  const { api, host, answer, utter, played, greet } = await greeted();
  await utter('What is new?');
  await expect.poll(() => host.ask).toHaveBeenCalled();
  api.sessions[0]!.closeWith('session_expired', 'Your session hit the maximum duration of 60 minutes.');
  await expect.poll(() => api.sessions).toHaveLength(2);
  await greet();
  answer.resolve('Two letters.');
  await played('Two letters.');
  expect(host.ended).not.toHaveBeenCalled();
});

test('a voice that only the retired speech models had is replaced', async () => {
  const { api } = await greeted({ settings: { voice: 'nova' } });
  expect(api.sessions[0]!.config.audio).toMatchObject({
    input: { transcription: { model: 'gpt-transcribe' } },
    output: { voice: 'alloy' },
  });
});

test.each([
  [{ apiKey: 'sk-wrong-key' }, /^failed: The provider refused the key\.$/],
  [{ settings: { speechModel: 'gpt-4o-realtime-preview' } }, /gpt-4o-realtime-preview. does not exist/],
  [{ settings: { voice: 'robot' } }, /output\.voice/],
  [{ settings: { transcriptionModel: 'gpt-live-transcribe' } }, /transcription\.model/],
])('with %j the call ends, and says why', async (options, reason) => {
  const { api, outcome } = await startCall(options);
  expect(await outcome()).toMatch(reason);
  api.refusals.length = 0;
});

test('a response that fails, or a connection that is lost, ends the call with the cause', async () => {
  const first = await greeted();
  first.api.model = () => ({ failWith: 'insufficient_quota' });
  await first.utter('What is new?');
  expect(await first.outcome()).toContain('insufficient_quota');
  const second = await greeted();
  second.api.sessions[0]!.closeWith('server_error', 'Restarting.');
  expect(await second.outcome()).toBe('failed: The connection to the provider was lost.');
});
