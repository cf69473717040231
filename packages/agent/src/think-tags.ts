/** A tag after a backtick is being talked about. */
const BLOCK = /(?<!`)<think(?:ing)?>.*?(?:<\/think(?:ing)?>\s*|$)/gs;
/** Some chat templates put the opening tag in the prompt, so the answer starts inside the block. */
const UNOPENED_BLOCK = /^.*?(?<!`)<\/think(?:ing)?>/s;
const FENCE = /(^```.*?(?:^```|$(?![^])))/ms;

/**
 * An answer without the reasoning that a model wrote into it. The SDK's `extractReasoningMiddleware` knows neither an
 * unopened block nor code, and would take the reasoning out of what the model is sent back, too.
 */
export function withoutThinking(answer: string): string {
  if (!answer.includes('think')) return answer.trimStart();
  // Reasoning may hold code, so a block at the start goes before the code is told from the prose.
  const rest = answer.replace(startsUnopened(answer) ? UNOPENED_BLOCK : /^\s*<(think(?:ing)?)>.*?(?:<\/\1>|$)/s, '');
  const parts = rest.split(FENCE).map((part, index) => (index % 2 === 0 ? part.replace(BLOCK, '') : part));
  return parts.join('').trimStart();
}

export function startsUnopened(answer: string): boolean {
  const before = UNOPENED_BLOCK.exec(answer)?.[0];
  return before !== undefined && !/<think(ing)?>/.test(before);
}

/** What can be shown of an answer that is still arriving. The end of it may be the start of a tag. */
export function shownSoFar(answer: string, expectsUnopened: boolean): string {
  if (expectsUnopened && !UNOPENED_BLOCK.test(answer)) return '';
  return withoutThinking(answer).replace(/<\/?[ghiknt]{0,8}$/, '');
}
