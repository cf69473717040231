/** Reads what the owner said. No model takes part, so nothing that a model or a tool wrote can sway the reading. */

const YES = onlyOf(
  'yes|yeah|yep|yup|sure|ok|okay|alright|all right|of course|absolutely|go ahead|do it|approve|approved|i approve|' +
    'allow it|permission granted',
);
const NO = onlyOf("no|nope|nah|never|not now|not ok|not okay|no way|don't|do not|don't do it|do not do it|deny|cancel");
const STOP = onlyOf('stop|stop it|stop that|cancel that|never mind');
const GOODBYE = onlyOf("bye|goodbye|good bye|hang up|stop listening|that's all");
const MUTE = onlyOf('mute|mute yourself');

/** What transcribers write for noise. */
const NOISE = new Set(['', 'you', 'thank you', 'thanks for watching', 'thank you for watching']);

const CALL_BACK =
  /^(?:(?:ok|okay|alright|all right|well|oh|um|uh|so|and|then|just|please|thanks|(?:can|could|would|will) you)[,.!]? )*(?:call|ring|phone) me\b(?: back\b)?[, ]*(.*?)(?:[,.]? (?:please|thanks|thank you))*[.!?]*$/i;
/** Neither "in about an hour" nor "a quarter to nine" names a topic. */
const TOPIC = /(?:^|,? )(?:(?<!\b(?:in|at) )about|regarding|to (?=remind|talk|discuss|check|tell|ask)) ?(.+)$/i;

export type Intent =
  { kind: 'noise' | 'stop' | 'goodbye' | 'mute' | 'question' } | { kind: 'call-back'; when: string; topic?: string };

export function intentOf(heard: string): Intent {
  const words = wordsOf(heard);
  if (NOISE.has(words)) return { kind: 'noise' };
  if (GOODBYE(words)) return { kind: 'goodbye' };
  if (STOP(words)) return { kind: 'stop' };
  if (MUTE(words)) return { kind: 'mute' };
  const request = CALL_BACK.exec(heard.trim())?.[1];
  // Only the agent can wait for an event.
  if (request === undefined || /^(?:when|if|once|as soon as)\b/i.test(request)) return { kind: 'question' };
  const topic = TOPIC.exec(request);
  return { kind: 'call-back', when: request.slice(0, topic?.index), topic: topic?.[1] };
}

/**
 * A yes is an utterance that says yes and nothing else. So a negation, a condition or a question rules it out without
 * having to be on any list. Two or more words in a row from `prompt` are taken for its echo.
 */
export function verdictOf(heard: string, prompt = ''): 'yes' | 'no' | 'echo' | 'unclear' {
  const words = wordsOf(heard);
  if (words.includes(' ') && isPartOf(heard, prompt)) return 'echo';
  if (NO(words)) return 'no';
  return YES(words) && !/[?？]/.test(heard) ? 'yes' : 'unclear';
}

/** Whether the words of `heard` stand in a row in `text`. */
export function isPartOf(heard: string, text: string): boolean {
  return ` ${wordsOf(text)} `.includes(` ${wordsOf(heard)} `);
}

/** Whether `said` has every word of `text`, in order. Digits and signs are not compared, since they get spelled out. */
export function isReadingOf(said: string, text: string): boolean {
  const lettersOf = (any: string): string[] => any.toLowerCase().match(/\p{L}+/gu) ?? [];
  const spoken = lettersOf(said).join('');
  let position = 0;
  return lettersOf(text).every((word) => {
    const found = spoken.indexOf(word, position);
    position = found + word.length;
    return found >= 0;
  });
}

function wordsOf(text: string): string {
  const folded = text.toLowerCase().replace(/[’‘ʼ`]/g, "'");
  return folded.match(/[\p{L}\p{N}]+(?:'\p{L}+)?/gu)?.join(' ') ?? '';
}

/** A test for words that are one or more of `phrases`, with nothing beside them but politeness. */
function onlyOf(phrases: string): (words: string) => boolean {
  const longestFirst = phrases.split('|').sort((a, b) => b.length - a.length);
  const phrase = new RegExp(`(?<= )(?:${longestFirst.join('|')}) `, 'g');
  const politeness = /(?<= )(?:please|thanks|thank you|always|okay|ok|oh|um|uh|well) /g;
  return (words) => {
    const rest = ` ${words} `.replace(phrase, '');
    return rest !== ` ${words} ` && rest.replace(politeness, '') === ' ';
  };
}
