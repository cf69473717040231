/** Shorter secrets are not masked, so that a password such as `admin` spoils no result. */
const MIN_SECRET_LENGTH = 8;

/** The ways in which programs commonly print `secret`, with repeats. */
export function spellingsOf(secret: string): string[] {
  if (secret.length < MIN_SECRET_LENGTH) return [];
  const lines = secret.split(/[\r\n]+/).map((line) => line.trim());
  return [secret, ...lines, ...jsonSpellings(secret), ...urlSpellings(secret), ...base64Spellings(secret)].filter(
    (spelling) => spelling.length >= MIN_SECRET_LENGTH,
  );
}

function jsonSpellings(secret: string): string[] {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const javascript = JSON.stringify(secret).slice(1, -1);
  const python = javascript.replace(/[\u0080-\uffff]/g, escapeUnit);
  const php = python.replaceAll('/', '\\/');
  const go = javascript.replace(/[<>&]/g, escapeUnit);
  const nested = JSON.stringify(javascript).slice(1, -1);
  return [javascript, python, php, go, nested];
}

function urlSpellings(secret: string): string[] {
  // The round trip replaces a lone surrogate, on which encodeURIComponent throws.
  const text = Buffer.from(secret).toString();
  const component = encodeURIComponent(text);
  const strict = component.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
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
