import {
  type ApprovalRequest,
  isJsonObject,
  type JsonObject,
  stringifyJson,
  type Tool,
  truncate,
} from '@plugyard/core';
import { textOf } from './wire.js';

const MAX_PROMPT_LENGTH = 600;
const MAX_SPOKEN_VALUE_LENGTH = 120;
const MAX_LINE_LENGTH = 300;
const MAX_TRANSCRIPT_LENGTH = 2500;
const SPEAKERS = new Map([
  ['owner', 'You'],
  ['mercury', 'Me'],
  ['ask_mercury', 'Looked into'],
]);

/** For the plugin's voice model. */
export const BRIEFING = [
  "You are the voice of the owner's assistant, and you are talking to the owner. Speak in short, plain sentences.",
  'Pass every question or task on to the assistant, and say its answer. Never claim to have done something yourself.',
  'When an approval is needed, read it out and wait for the owner. Only their own clear yes approves.',
  'For a call-back, pass on the time in the very words of the owner, and read the result back.',
].join('\n');

/** For the agent. */
export const SPOKEN_TURN = [
  'The owner is speaking to you, and your answer will be read aloud. Use a few plain sentences and no Markdown.',
  'Put links, code and long lists after a line that starts with "For the chat:". That part is posted, not spoken.',
].join(' ');

export function splitAnswer(text: string): { spoken: string; written: string } {
  const marker = /^[ \t#*_]*for the chat[*_]*:[*_]*/im.exec(text);
  if (!marker) return { spoken: text.trim(), written: '' };
  return { spoken: text.slice(0, marker.index).trim(), written: text.slice(marker.index + marker[0].length).trim() };
}

export function speakTool({ label, localName, instance }: Tool): string {
  return label ?? `${words(localName)} from ${words(instance)}`;
}

export function speakApproval({ tool, input }: ApprovalRequest): string {
  const details = Object.entries(input).map(([key, value]) => {
    return `${words(key)}: ${truncate(typeof value === 'string' ? value : stringifyJson(value), MAX_SPOKEN_VALUE_LENGTH)}`;
  });
  const question = `May I use ${speakTool(tool)}${details.length > 0 ? `, with ${details.join(', ')}` : ''}`;
  return `${truncate(question, MAX_PROMPT_LENGTH - 1)}?`;
}

/** The notice for a call that failed, or `undefined` for any other. */
export function describeFailure({ outcome, detail }: JsonObject): string | undefined {
  const [failed, why] = /^failed:?(.*)/s.exec(textOf(outcome)) ?? [];
  if (failed === undefined) return undefined;
  const cause = textOf(why) || textOf(detail);
  return cause ? `The call failed: ${truncate(cause, MAX_LINE_LENGTH)}` : 'The call failed.';
}

export function summarise(ended: JsonObject): string {
  const seconds = typeof ended.durationSec === 'number' ? Math.max(0, Math.round(ended.durationSec)) : 0;
  const duration = seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const reason = truncate(textOf(ended.reason), MAX_LINE_LENGTH);
  const outcome = truncate(words(textOf(ended.outcome)), MAX_LINE_LENGTH) || 'completed';
  const heading =
    describeFailure(ended) ?? (outcome === 'completed' ? `Call ended after ${duration}.` : `Call ended: ${outcome}.`);
  return [heading, reason && `I called about: ${reason}`, lastLines(ended).join('\n')].filter(Boolean).join('\n\n');
}

function lastLines({ transcript }: JsonObject): string[] {
  const lines: string[] = [];
  let length = 0;
  for (const { role, text } of Array.isArray(transcript) ? transcript.filter(isJsonObject).reverse() : []) {
    const said = truncate(textOf(text).replace(/\s+/g, ' '), MAX_LINE_LENGTH);
    const speaker = SPEAKERS.get(textOf(role));
    if (!said || !speaker) continue;
    const line = `**${speaker}:** ${said}`;
    length += line.length + 1;
    if (length > MAX_TRANSCRIPT_LENGTH) return ['…', ...lines];
    lines.unshift(line);
  }
  return lines;
}

function words(name: string): string {
  return name.replace(/[_.-]+/g, ' ').trim();
}
