import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { type Call, type Channel, type Line, SAMPLE_RATE, type Switchboard } from 'channel-kit';
import { z } from 'zod';
import { failureOf, run } from './programs.js';

/** For PulseAudio's programs, which PipeWire serves too. */
const PCM = ['--raw', '--format=s16le', '--channels=1', `--rate=${SAMPLE_RATE}`, '--latency-msec=100'];

export const listeningAction = z.enum(['start', 'mute', 'unmute', 'interrupt', 'stop']);

/** A call with the owner at the computer, through its microphone and loudspeaker. */
export class Listening {
  readonly #switchboard: Switchboard;
  readonly #channel: Channel;
  readonly #assertAllowed: () => void;
  /** A promise, so that an order that comes while it starts waits for it. */
  #call: Promise<Call> | undefined;

  constructor(switchboard: Switchboard, channel: Channel, assertAllowed: () => void) {
    this.#switchboard = switchboard;
    this.#channel = channel;
    this.#assertAllowed = assertAllowed;
  }

  /** Returns the state that it leaves, in words. */
  async control(action: z.output<typeof listeningAction>): Promise<string> {
    this.#assertAllowed();
    if (action === 'start') this.#call ??= this.#start();
    const call = await this.#call?.catch((error) => {
      this.#call = undefined;
      throw error;
    });
    if (action === 'stop') call?.end();
    else if (action === 'interrupt') call?.interrupt();
    else call?.mute(action === 'mute');
    if (!call || call.isOver) return 'Not listening.';
    return call.isMuted ? 'Muted.' : 'Listening.';
  }

  async #start(): Promise<Call> {
    // Fails, with the cause, if there is no sound server.
    await run('pactl', ['info']);
    const over = new AbortController();
    const call = await this.#switchboard.answer(this.#line(over), 'local');
    record(call, over.signal);
    return call;
  }

  #line(over: AbortController): Line {
    return {
      cancelsEcho: false,
      play: async (input, signal) => {
        // The signal has the deadline.
        await run('pacat', ['--playback', ...PCM], { input, signal, timeoutMs: 0 });
      },
      show: ({ working, muted }) => this.#channel.activity({ listening: true, working, muted }),
      close: () => {
        over.abort();
        this.#call = undefined;
        this.#channel.activity({ listening: false, working: false, muted: false });
      },
    };
  }
}

/** If the plugin dies, the recorder ends at its next write, so the microphone is never left open. */
function record(call: Call, signal: AbortSignal): void {
  const recorder = spawn('pacat', ['--record', ...PCM], { signal, stdio: ['ignore', 'pipe', 'pipe'] });
  const fail = (code: unknown, stderr = ''): void => call.end(`failed: ${failureOf('pacat', code, stderr).message}`);
  recorder.stdout.on('data', (pcm: Buffer) => call.hear(pcm));
  recorder.on('error', ({ code }: NodeJS.ErrnoException) => fail(code));
  text(recorder.stderr).then((stderr) => fail(undefined, stderr), fail);
}
