import { restoreNumbers } from '@plugyard/core';
import { type FinishReason, type LanguageModel, type ModelMessage, streamText, type ToolSet } from 'ai';
import { repairStep } from './messages.js';

export interface Question {
  model: LanguageModel;
  system: string;
  messages: ModelMessage[];
  tools: ToolSet | undefined;
  abortSignal: AbortSignal;
}

export interface Reply {
  /** The model's message, and the results of the tools that it called. */
  messages: ModelMessage[];
  finishReason: FinishReason;
}

/** Sends one request, and runs the tools that its answer calls. `onText` gets each piece of the answer. */
export async function ask(question: Question, onText: (delta: string) => void): Promise<Reply> {
  // An error comes in the stream too, and by default the SDK prints it.
  const reply = streamText({ ...question, maxRetries: 1, onError: () => {} });
  for await (const part of reply.fullStream) {
    if (part.type === 'error') throw part.error;
    if (part.type === 'text-delta') onText(part.text);
  }
  question.abortSignal.throwIfAborted();
  const { openaiCompatible } = (await reply.providerMetadata) ?? {};
  const messages = repairStep(restoreNumbers((await reply.response).messages)).map((message) =>
    openaiCompatible && message.role === 'assistant' ? { ...message, providerOptions: { openaiCompatible } } : message,
  );
  return { messages, finishReason: await reply.finishReason };
}
