import { unicodeEscape } from '@plugyard/core';

/** The ways in which programs commonly print `secret`, with repeats. */
export function spellingsOf(secret: string): string[] {
  return [...textSpellingsOf(secret), ...byteSpellingsOf(secret)];
}

/** As it is, and with its special characters escaped. */
export function textSpellingsOf(secret: string): string[] {
  const quoted = [...jsonSpellings(secret), ...reprSpellings(secret)];
  return [
    secret,
    ...secret.split(/[\r\n]+/).map((line) => line.trim()),
    ...quoted,
    // Text that quotes the secret is often put into JSON again, such as a request's body in an error.
    ...[...new Set(quoted)].flatMap(jsonSpellings),
    ...urlSpellings(secret),
    ...htmlSpellings(secret),
  ];
}

/** In base64 and in hexadecimal. Every secret gets the same encodings in the same order. */
export function byteSpellingsOf(secret: string): string[] {
  const hex = Buffer.from(secret).toString('hex');
  return [...base64Spellings(secret), hex, hex.toUpperCase()];
}

function codeOf(character: string): string {
  return character.charCodeAt(0).toString(16).padStart(2, '0');
}

function jsonSpellings(secret: string): string[] {
  const javascript = JSON.stringify(secret).slice(1, -1);
  const python = javascript.replace(/[\u007f-\uffff]/g, unicodeEscape);
  const php = python.replaceAll('/', '\\/');
  const go = javascript.replace(/[<>&]/g, unicodeEscape);
  return [javascript, python, php, go];
}

/** Python's `repr` of a `str` and of `bytes`. Whether it escapes `'` depends on the text around the secret. */
function reprSpellings(secret: string): string[] {
  const escape = (character: string): string =>
    '\\\t\n\r'.includes(character) ? JSON.stringify(character).slice(1, -1) : `\\x${codeOf(character)}`;
  const text = secret.replace(/[\\\p{Cc}\u00a0\u00ad]/gu, escape);
  const bytes = Buffer.from(secret)
    .toString('latin1')
    .replace(/\\|[^ -~]/g, escape);
  return [text, bytes].flatMap((spelling) => [spelling, spelling.replaceAll("'", "\\'")]);
}

/** Escapers agree on `&`, `<` and `>`, and differ on the quotes. */
function htmlSpellings(secret: string): string[] {
  const text = secret.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return ['"', '&quot;', '&#34;'].flatMap((quote) =>
    ["'", '&#x27;', '&#39;', '&#039;', '&apos;'].map((apostrophe) =>
      text.replaceAll('"', quote).replaceAll("'", apostrophe),
    ),
  );
}

function urlSpellings(secret: string): string[] {
  // The round trip replaces a lone surrogate, on which encodeURIComponent throws.
  const text = Buffer.from(secret).toString();
  const component = encodeURIComponent(text);
  const strict = component.replace(/[!'()*]/g, (mark) => `%${codeOf(mark).toUpperCase()}`);
  const form = new URLSearchParams({ '': text }).toString().slice(1);
  return [
    component,
    encodeURI(text),
    form,
    strict,
    strict.replaceAll('%2F', '/'),
    strict.replaceAll('%20', '+'),
  ].flatMap((spelling) => [spelling, spelling.replace(/%../g, (byte) => byte.toLowerCase())]);
}

/**
 * Inside longer data, such as Basic auth's `user:secret`, a secret starts at one of three offsets in base64's groups
 * of three bytes. For each, this gives the characters that depend on the secret alone.
 */
function base64Spellings(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return (['base64', 'base64url'] as const).flatMap((encoding) => [
    bytes.toString(encoding),
    ...[0, 1, 2].map((offset) =>
      Buffer.concat([Buffer.alloc(offset), bytes])
        .toString(encoding)
        .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
    ),
  ]);
}
