import { copyJson, isJsonObject, stringifyJson, truncate } from '@plugyard/core';
import type { AssistantModelMessage, ModelMessage, ToolResultPart } from 'ai';
import { withoutThinking } from './think-tags.js';

const MAX_PAST_RESULT_LENGTH = 4000;

type Part = Exclude<AssistantModelMessage['content'], string>[number];

/**
 * A step's messages as a provider will take them back. A model can write what its own server then refuses: a tool name
 * with spaces, arguments that are no object, a call that was cut off and so has no result, or nothing at all.
 */
export function repairStep(step: ModelMessage[]): ModelMessage[] {
  const messages = copyJson(step, (leaf) => (typeof leaf === 'string' ? leaf.toWellFormed() : leaf));
  const answered = new Set(messages.flatMap(resultsOf).map(({ toolCallId }) => toolCallId));
  const repair = (part: Part): Part[] => {
    if (part.type === 'text') return part.text.trim() ? [part] : [];
    if (part.type !== 'tool-call') return [part];
    const toolName = part.toolName.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
    return answered.has(part.toolCallId)
      ? [{ ...part, toolName, input: isJsonObject(part.input) ? part.input : {} }]
      : [];
  };
  return messages.flatMap((message): ModelMessage[] => {
    if (message.role !== 'assistant') return [message];
    const content = partsOf(message).flatMap(repair);
    return content.some(({ type }) => type !== 'reasoning') ? [{ ...message, content }] : [];
  });
}

export function cutResults(message: ModelMessage): ModelMessage {
  if (message.role !== 'tool') return message;
  const content = message.content.map((part) =>
    part.type === 'tool-result' && (part.output.type === 'text' || part.output.type === 'error-text')
      ? { ...part, output: { ...part.output, value: truncate(part.output.value, MAX_PAST_RESULT_LENGTH) } }
      : part,
  );
  return { ...message, content };
}

/** A past turn as one question and one answer in plain text, which any model takes, whichever wrote the turn. */
export function asPlainText([question, ...steps]: ModelMessage[]): ModelMessage[] {
  const lines = steps.flatMap((message) => [...partsOf(message), ...resultsOf(message)]).flatMap(describe);
  const answer = lines.join('\n').toWellFormed().trim() || '[No answer.]';
  const asked = typeof question?.content === 'string' ? question.content : '';
  return [
    { role: 'user', content: asked.toWellFormed().trim() || '[No text.]' },
    { role: 'assistant', content: answer },
  ];
}

function describe(part: Part): string | [] {
  if (part.type === 'text') return withoutThinking(part.text);
  if (part.type === 'tool-call') return `[Called ${part.toolName} with ${stringifyJson(part.input)}]`;
  if (part.type !== 'tool-result' || !('value' in part.output)) return [];
  return `[${part.toolName} returned ${stringifyJson(part.output.value)}]`;
}

function partsOf(message: ModelMessage): Part[] {
  if (message.role !== 'assistant') return [];
  return typeof message.content === 'string' ? [{ type: 'text', text: message.content }] : message.content;
}

function resultsOf(message: ModelMessage): ToolResultPart[] {
  return message.role === 'tool' ? message.content.filter((part) => part.type === 'tool-result') : [];
}
