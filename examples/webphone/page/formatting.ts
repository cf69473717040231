export type Span = string | { tag: 'pre' | 'code' | 'a' | 'blockquote' | 'strong' | 'em' | 's'; children: Span[] };

const STYLES = { '*': 'strong', _: 'em', '~': 's' } as const;

/** The earliest match wins, so marks inside code or an address are left alone. */
const MARKUP = new RegExp(
  [
    /```\n?(?<pre>[^]+?)\n?```\n?/u,
    /`(?<code>[^`\n]+)`/u,
    /(?<link>https?:\/\/(?:[^\s<>()]|\([^\s<>()]*\))*(?:[^\s<>().,;:!?'"*_~]|\([^\s<>()]*\)))/u,
    /^> (?<quote>.*)\n?/u,
    // A mark counts only at the edge of a word, which spares `2 * 3 * 4`, `snake_case_name` and `__init__.py`.
    /(?<![\p{L}\p{N}])(?<mark>[*_~])(?<!\k<mark>{2})(?!\s|\k<mark>)(?<styled>.{1,2000}?)(?<!\s)\k<mark>(?![\p{L}\p{N}])/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gmu',
);

/** Reads WhatsApp's formatting, which is what the host sends to a channel of this type. */
export function parseFormatting(text: string): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const match of text.matchAll(MARKUP)) {
    spans.push(text.slice(end, match.index), toSpan(match.groups ?? {}));
    end = match.index + match[0].length;
  }
  return [...spans, text.slice(end)].filter((span) => span !== '');
}

function toSpan({ pre, code, link, quote, mark, styled = '' }: Partial<Record<string, string>>): Span {
  // Plugyard parts the backticks inside a block with word joiners, which must not be copied with the code.
  if (pre) return { tag: 'pre', children: [pre.replace(/(?<=`)\u2060(?=`)/g, '')] };
  if (code) return { tag: 'code', children: [code] };
  if (link) return { tag: 'a', children: [link] };
  if (quote !== undefined) return { tag: 'blockquote', children: parseFormatting(quote.replace(/^(> )+/, '')) };
  return { tag: STYLES[mark as keyof typeof STYLES], children: parseFormatting(styled) };
}
