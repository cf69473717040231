import { isDeepStrictEqual } from 'node:util';
import type { ModelMessage } from 'ai';
import { isAboutAccount, isTooLong, type ProviderError } from './failures.js';
import type { PastTurn } from './history.js';
import type { MediaKind } from './media.js';
import { asPlainText, cutResults } from './messages.js';
import type { Quirk } from './quirks.js';

/** The parts of a request that can be simplified when a server refuses it. */
export interface Request {
  past: PastTurn[];
  /** The messages of this turn's complete steps. */
  steps: ModelMessage[];
  quirks: ReadonlySet<Quirk>;
  /** In search mode no plugin's schema is in the request's `tools`. */
  searches: boolean;
  hasDroppedTurn?: boolean;
}

export interface Fallback {
  change: Partial<Request>;
  /** What to keep if the change works: a fact about the model, or the changed history. */
  lesson?: Quirk | 'history';
}

const ABOUT_IMAGES = /image|vision|multi.?modal/i;
const ABOUT_ONE_FILE = /image.format|formats|decod|pars|corrupt|valid image|large|size|exceed/i;
const ABOUT_SCHEMAS = /schema|\btools[.['"]|function.?declaration|grammar|function.parameters/i;
const ABOUT_HISTORY = /reasoning|signature|encrypted|tool.?(call|use)|function.?call/i;

/** The next simpler request to try after a refusal, if there is one. Each step removes something, so they run out. */
export function nextFallback(
  request: Request,
  rejection: ProviderError,
  sent: { media: MediaKind[]; tools: boolean },
): Fallback | undefined {
  const { past, steps, quirks } = request;
  const { status, message } = rejection;
  const learn = (quirk: Quirk): Fallback => ({ change: { quirks: new Set(quirks).add(quirk) }, lesson: quirk });
  const without = (kind: MediaKind): Fallback | false =>
    sent.media.includes(kind) && { ...learn(`no-${kind}`), ...(ABOUT_ONE_FILE.test(message) && { lesson: undefined }) };
  const plain: Fallback = { change: { past: past.map(asPlainText) }, lesson: 'history' };
  const search = sent.tools && { change: { searches: true } };

  function candidates(): (Fallback | false)[] {
    if (isTooLong(rejection)) {
      const halved = past.slice(Math.ceil(past.length / 2));
      return [{ change: { past: halved } }, { change: { steps: steps.map(cutResults) } }, search];
    }
    if (status === undefined || isAboutAccount(rejection)) return [];
    // llama.cpp and Ollama answer what they cannot take with 500, and OpenRouter with 404.
    const named = [
      /\/responses|responses api/i.test(message) && learn('needs-responses'),
      sent.tools &&
        /not support tool|support tool use|--jinja|enable-auto-tool-choice/i.test(message) &&
        learn('no-tools'),
      ABOUT_SCHEMAS.test(message) && search,
      ABOUT_IMAGES.test(message) && without('image'),
      ABOUT_HISTORY.test(message) && plain,
    ];
    if (![400, 413, 415, 422].includes(status)) return named;
    // The turns before the newest were all accepted in the request that made it, so that one goes first.
    const rest = request.hasDroppedTurn ? [] : past.slice(0, -1);
    const dropped: Fallback = { change: { past: rest, hasDroppedTurn: true }, lesson: 'history' };
    return [...named, without('pdf'), without('image'), plain, search, past.length > 0 && dropped];
  }
  return candidates().find(
    (next): next is Fallback => next && !isDeepStrictEqual({ ...request, ...next.change }, request),
  );
}
