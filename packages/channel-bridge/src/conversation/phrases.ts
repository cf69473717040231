import {
  type ApprovalDecision,
  type ApprovalRequest,
  type ErrorInfo,
  type OwnerQuestion,
  paragraphs,
  replaceDirectionMarks,
  stringifyJson,
  truncate,
  unicodeEscape,
} from '@plugyard/core';

const MAX_SHOWN_INPUT_LENGTH = 3000;

export const HOW_TO_APPROVE = 'Reply **1** for yes, **2** for no, **3** for always.';

const COURTESY = /\b(please|pls|thanks|thank you|thx)\b|[,。，！\p{Emoji_Modifier}\uFE0F]/gu;
const YES = 'y|yes|ok|okay|sure|allow( it)?|approved?|yeah|yep|yup|go ahead|do it|of course|👍';
const NO = "n|no|nope|nah|deny|stop|cancel|never|not now|(don['’]?t|do not)( do (it|that))?|👎";
/** An answer says one thing and nothing else, so "yes, but only the first" and "yes?" decide nothing. */
const DECISIONS: [ApprovalDecision, RegExp][] = [
  ['once', new RegExp(`^(1|(${YES})( (${YES})){0,3})$`)],
  ['deny', new RegExp(`^(2|(${NO})( (${NO})){0,3})$`)],
  ['always', /^(3|(yes )?(always|always allow|allow[ -]all|forever))$/],
];

/** In a group, people address the agent as `@name`. */
function withoutMention(text: string): string {
  return text.trim().replace(/^@\S+\s+/, '');
}

/** A short answer, however it was capitalised and punctuated. */
export function bareAnswer(text: string): string {
  return withoutMention(text).toLowerCase().replace(/[.!]/g, '').trim();
}

export function readDecision(text: string): ApprovalDecision | undefined {
  const answer = bareAnswer(text).replace(COURTESY, ' ').replace(/\s+/g, ' ').trim();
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
  // JSON may hold these as they are, but a reader would see the text reordered, or its block ended.
  const json = replaceDirectionMarks(stringifyJson(input, 2)).replace(/[\u2028\u2029]/g, unicodeEscape);
  const isCut = json.length > MAX_SHOWN_INPUT_LENGTH;
  return paragraphs(
    `Run \`${tool.name}\`${caller && caller !== chatId ? ` for \`${caller}\`` : ''}?`,
    json !== '{}' && `\`\`\`\n${truncate(json, MAX_SHOWN_INPUT_LENGTH)}\n\`\`\``,
    isCut && `That is only the start of an input of ${json.length} characters.`,
    HOW_TO_APPROVE,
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
