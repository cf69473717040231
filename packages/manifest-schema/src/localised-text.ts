import { isJsonObject } from '@plugyard/core';

export const DEFAULT_LOCALE = 'en';

/**
 * Picks one language from a string or a map such as `{ "en": "…", "zh": "…" }`: the wanted one, a variant of it,
 * `fallbackLocale`, English, then the first that is not blank. Anything else gives the empty string.
 */
export function resolveText(text: unknown, locale = DEFAULT_LOCALE, fallbackLocale = DEFAULT_LOCALE): string {
  if (typeof text === 'string') return text.trim();
  if (!isJsonObject(text)) return '';
  const entries = Object.entries(text)
    .map(([tag, value]) => ({ tag: normalise(tag), value: typeof value === 'string' ? value.trim() : '' }))
    .filter(({ value }) => value !== '');
  for (const wanted of [locale, fallbackLocale, DEFAULT_LOCALE].map(normalise)) {
    const match =
      entries.find(({ tag }) => tag === wanted) ??
      entries.find(({ tag }) => tag === languageOf(wanted)) ??
      entries.find(({ tag }) => languageOf(tag) === languageOf(wanted));
    if (match) return match.value;
  }
  return entries[0]?.value ?? '';
}

/** `zh_CN.UTF-8` and `zh-CN` are one tag. */
function normalise(tag: string): string {
  return tag.toLowerCase().replace(/\..*/, '').replaceAll('_', '-');
}

function languageOf(tag: string): string {
  return tag.replace(/-.*/, '');
}
