import type { ApprovalDecision, ApprovalRequest, OwnerAnswer, OwnerQuestion } from '@plugyard/core';
import { bareAnswer, describeApproval, describeQuestion, readDecision } from './phrases.js';
import type { Prompt } from './prompts.js';

const MINUTE_MS = 60_000;
export const NO_LONGER_ASKED = 'That no longer needs an answer.';

export function approvalPrompt(request: ApprovalRequest, chatId: string): Prompt<ApprovalDecision> {
  return {
    kind: 'approval',
    markdown: describeApproval(request, chatId),
    timeoutMs: 2 * MINUTE_MS,
    read: readDecision,
  };
}

export function dialogPrompt(markdown: string, isSecret: boolean): Prompt<string> {
  return {
    kind: isSecret ? 'secret' : 'plain',
    markdown,
    timeoutMs: 15 * MINUTE_MS,
    isExpected: true,
    read: (text) => text.trim(),
    closingNotes: { expired: 'I closed that question after 15 minutes without an answer.' },
  };
}

/** A plugin's question. The plugin sets its own deadline, of at most this one. */
export function questionPrompt(question: OwnerQuestion): Prompt<OwnerAnswer> {
  const { media, answer: wanted } = question;
  return {
    kind: wanted === 'text' ? 'secret' : 'plain',
    markdown: describeQuestion(question),
    media: media && {
      name: `question.${/\w+$/.exec(media.mimeType)?.[0] ?? 'bin'}`,
      mimeType: media.mimeType,
      bytes: Buffer.from(media.data, 'base64'),
    },
    timeoutMs: 30 * MINUTE_MS,
    closingNotes: { expired: NO_LONGER_ASKED, withdrawn: NO_LONGER_ASKED },
    read(text) {
      if (bareAnswer(text) === 'cancel') return { status: 'declined' };
      if (wanted === 'text') return { status: 'answered', answer: text.trim() };
      const decision = bareAnswer(text) === 'done' ? 'once' : readDecision(text);
      return decision && (decision === 'deny' ? { status: 'declined' } : { status: 'answered', answer: 'done' });
    },
  };
}
