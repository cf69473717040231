import type { ServerEvent } from '../src/protocol.js';
import { byId, showProblem } from './dom.js';
import { isOnline, send } from './server.js';
import { Headset } from './sound.js';

const screen = byId<HTMLDialogElement>('call');
let headset: Headset | undefined;

export function startButtons(): void {
  byId('dial').onclick = () =>
    isOnline() ? start('dial') : showProblem('You cannot call while the agent is offline.');
  byId('answer').onclick = () => start('answer');
  byId('mute').onclick = () => send(byId('mute').ariaPressed === 'true' ? 'unmute' : 'mute');
  byId('hang-up').onclick = () => hangUp();
  screen.oncancel = () => hangUp();
}

export function ring(reason: string): void {
  open('Incoming call', reason).ring();
  byId('answer').hidden = false;
}

export function show({ speaking, working, muted, caption }: ServerEvent & { type: 'call' }): void {
  byId('call-state').textContent = speaking ? 'Speaking' : muted ? 'Muted' : working ? 'Working' : 'Listening';
  byId('caption').textContent = caption;
  byId('mute').ariaPressed = String(muted);
  byId('mute').hidden = false;
}

export function play(pcm: ArrayBuffer): void {
  headset?.play(pcm);
}

export function endSpeech(id: number): void {
  headset?.whenPlayed(() => send(`played ${id}`));
}

export function cutSpeech(): void {
  headset?.stopPlaying();
}

export function end(problem?: unknown): void {
  headset?.close();
  headset = undefined;
  screen.close();
  if (problem) showProblem(problem);
}

export function lose(): void {
  if (screen.open) end('The call ended, because the connection was lost.');
}

async function start(event: 'dial' | 'answer'): Promise<void> {
  showProblem();
  const opened = open('Connecting…', '');
  try {
    await opened.listen(send);
    if (headset === opened) send(event);
  } catch (error) {
    if (headset === opened) hangUp(error);
  }
}

function open(state: string, caption: string): Headset {
  end();
  byId('call-state').textContent = state;
  byId('caption').textContent = caption;
  byId('answer').hidden = true;
  byId('mute').hidden = true;
  screen.showModal();
  // The first button would get the focus, and a space that the owner was typing would press it.
  screen.focus();
  headset = new Headset();
  return headset;
}

function hangUp(problem?: unknown): void {
  send('hang-up');
  end(problem);
}
