import {
  type ApprovalDecision,
  type ApprovalRequest,
  type ErrorInfo,
  type OwnerQuestion,
  paragraphs,
  stringifyJson,
  truncate,
} from '@plugyard/core';

const MAX_SHOWN_INPUT_LENGTH = 3000;

const DECISIONS: [ApprovalDecision, RegExp][] = [
  ['once', /^(1|y|yes|ok|okay|sure|allow|approve|yeah|yep|yup)$/],
  ['deny', /^(2|n|no|nope|deny|stop|cancel|never)$/],
  ['always', /^(3|always|allow[ -]all|forever)$/],
];

/** In a group, people address the agent as `@name`. */
export function withoutMention(text: string): string {
  return text.trim().replace(/^@\S+\s+/, '');
}

/** A short answer, however it was capitalised and punctuated. */
export function bareAnswer(text: string): string {
  return withoutMention(text).toLowerCase().replace(/[.!]/g, '').trim();
}

export function readDecision(text: string): ApprovalDecision | undefined {
  const answer = bareAnswer(text);
  return DECISIONS.find(([, words]) => words.test(answer))?.[0];
}

export interface Command {
  name: string;
  text: string;
}

/** A path such as `/etc/hosts` is no command. A name may be qualified, as in `/weather:today`. */
export function readCommand(text: string): Command | undefined {
  const [, name, rest = ''] = /^\/([a-z][\w-]*(?:[@:][\w-]+)*)(\s.*)?$/is.exec(withoutMention(text)) ?? [];
  return name === undefined ? undefined : { name: name.toLowerCase(), text: rest.trim() };
}

export function describeApproval({ tool, input, caller }: ApprovalRequest, chatId: string): string {
  const json = stringifyJson(input, 2);
  const isCut = json.length > MAX_SHOWN_INPUT_LENGTH;
  return paragraphs(
    `Run \`${tool.name}\`${caller && caller !== chatId ? ` for \`${caller}\`` : ''}?`,
    json !== '{}' && `\`\`\`\n${truncate(json, MAX_SHOWN_INPUT_LENGTH)}\n\`\`\``,
    isCut && `That is only the start of an input of ${json.length} characters.`,
    'Reply **1** for yes, **2** for no, **3** for always.',
  );
}

export function describeQuestion({ title, prompt, link, answer }: OwnerQuestion): string {
  if (answer === 'yes-no') return paragraphs(`**${title}**`, prompt, 'Reply **yes** or **no**.');
  const how = answer === 'done' ? '**done** when it is done' : 'with your answer';
  return paragraphs(`**${title}**`, prompt, link, `Reply ${how}, or **cancel**.`);
}

export function describeError({ message, hint }: ErrorInfo): string {
  return hint ? `${message}\n${hint}` : message;
}
