/** The name that references use for the workflow's inputs. No node may have it. */
export const INPUTS = 'inputs';

const WORD = String.raw`[\p{L}\p{M}\p{N}_-]+`;
const SOURCE = String.raw`\{\{\s*(${WORD}(?:\.${WORD})*)\s*\}\}`;

/** Matches every `{{node.key}}`, and captures the dotted path. */
export const REFERENCE = new RegExp(SOURCE, 'gu');

/** Matches the opening of anything meant as a reference, and captures its first name. */
export const REFERENCE_START = new RegExp(String.raw`\{\{\s*(${WORD})`, 'gu');

const WHOLE_REFERENCE = new RegExp(`^${SOURCE}$`, 'u');
const NAME = new RegExp(`^${WORD}$`, 'u');

/** The dotted path, if `text` is one reference and nothing else. */
export function wholeReference(text: string): string | undefined {
  return WHOLE_REFERENCE.exec(text.trim())?.[1];
}

/** Whether a reference can spell `name`. */
export function isName(name: string): boolean {
  return NAME.test(name);
}
