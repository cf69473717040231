import { parseJson, stringifyJson } from '@plugyard/core';
import { createMasker } from '@plugyard/secrets-store';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

test('a secret of eight characters is masked, and a shorter one spoils no text', () => {
  expect(createMasker(['admin12', 'hunter22']).text('admin12 hunter22hunter22!')).toBe('admin12 [secret][secret]!');
});

test.each([
  ['JavaScript JSON', String.raw`pä/ss \"w&rd\"!`],
  ['Python JSON', String.raw`p\u00e4/ss \"w&rd\"!`],
  ['PHP JSON', String.raw`p\u00e4\/ss \"w&rd\"!`],
  ['Go JSON', String.raw`pä/ss \"w\u0026rd\"!`],
  ['JSON in JSON', String.raw`pä/ss \\\"w&rd\\\"!`],
  ['a URL component', 'p%C3%A4%2Fss%20%22w%26rd%22!'],
  ["Python's quote", 'p%C3%A4/ss%20%22w%26rd%22%21'],
  ['a form in lower case', 'p%c3%a4%2fss+%22w%26rd%22%21'],
])('a secret is masked as spelled in %s', (_name, spelling) => {
  expect(createMasker(['pä/ss "w&rd"!']).text(`<${spelling}>`)).toBe('<[secret]>');
});

test('a secret is masked inside base64, whatever comes before and after it', () => {
  const encodings = fc.constantFrom('base64', 'base64url');
  fc.assert(
    fc.property(fc.string(), fc.string({ minLength: 8 }), fc.string(), encodings, (user, secret, rest, encoding) => {
      const encoded = Buffer.from(`${user}:${secret}${rest}`).toString(encoding);
      const left = createMasker([secret]).text(encoded).replaceAll('[secret]', '');
      expect(encoded.length - left.length).toBeGreaterThanOrEqual(Math.floor((secret.length * 4) / 3) - 1);
    }),
  );
});

test('each line of a key is masked on its own', () => {
  const masker = createMasker(['first-line\r\n  second-line\n}']);
  expect(masker.text('{ bad line: second-line }')).toBe('{ bad line: [secret] }');
});

test('secrets that overlap leave no part behind', () => {
  expect(createMasker(['abcdefgh', 'efghijkl', 'abcdefghi']).text('<abcdefghijkl>')).toBe('<[secret]>');
  expect(createMasker(['abababab']).text('<ababababab>')).toBe('<[secret]>');
});

test('JSON is masked in values, keys and numbers, with nothing lost or changed in place', () => {
  const source = '{"a":[{"b":"x hunter22"}],"hunter22":1,"12345678":2,"__proto__":[12345678,7,null]}';
  const value = JSON.parse(source);
  expect(JSON.stringify(createMasker(['hunter22', '12345678']).json(value))).toBe(
    '{"[secret]#1":2,"a":[{"b":"x [secret]"}],"[secret]#3":1,"__proto__":["[secret]",7,null]}',
  );
  expect(value).toEqual(JSON.parse(source));
});

test('JSON with no secret in it comes back as the same object', () => {
  const masker = createMasker(['not-in-there']);
  fc.assert(fc.property(fc.jsonValue(), (value) => Object.is(masker.json(value), value)));
});

test('a number with more digits than a double holds is masked as a number, and else kept', () => {
  const value = parseJson('[1234567890123456789,9876543210987654321]');
  expect(stringifyJson(createMasker(['1234567890123456789']).json(value))).toBe('["[secret]",9876543210987654321]');
});

const ODD = `pä/ss's "w&rd"<\\>`;

test.each([
  ['hex', '70c3a42f73732773202277267264223c5c3e'],
  ['upper-case hex', '70C3A42F73732773202277267264223C5C3E'],
  ["Python's html.escape", String.raw`pä/ss&#x27;s &quot;w&amp;rd&quot;&lt;\&gt;`],
  ["Go's and Jinja's HTML", String.raw`pä/ss&#39;s &#34;w&amp;rd&#34;&lt;\&gt;`],
  ["PHP's HTML", String.raw`pä/ss&#039;s &quot;w&amp;rd&quot;&lt;\&gt;`],
  ['XML text', String.raw`pä/ss's "w&amp;rd"&lt;\&gt;`],
  ["Python's repr", String.raw`pä/ss\'s "w&rd"<\\>`],
  ["Python's repr of bytes", String.raw`p\xc3\xa4/ss\'s "w&rd"<\\>`],
  ["Python's repr in its JSON", String.raw`p\u00e4/ss\\'s \"w&rd\"<\\\\>`],
  ["Python's JSON twice", String.raw`p\\u00e4/ss's \\\"w&rd\\\"<\\\\>`],
  ["PHP's JSON twice", String.raw`p\\u00e4\\\/ss's \\\"w&rd\\\"<\\\\>`],
  ["Go's JSON twice", String.raw`pä/ss's \\\"w\\u0026rd\\\"\\u003c\\\\\\u003e`],
])('a secret with quotes and brackets is masked as spelled in %s', (_name, spelling) => {
  expect(createMasker([ODD]).text(`(${spelling})`)).toBe('([secret])');
});

test('a log masks short secrets too, and the very shortest where they stand alone', () => {
  const text = `user=admin pin1234 ${btoa('admin')} 7 17 k ok`;
  const secrets = ['admin', '1234', '7', 'k', ''];
  expect(createMasker(secrets, 'log').text(text)).toBe('user=[secret] pin[secret] [secret] [secret] 17 [secret] ok');
  expect(createMasker(secrets, 'message').text(text)).toBe(text);
});

test('wherever a message is cut, no more than three characters of a secret are left', () => {
  const secrets = fc.string({
    unit: fc.constantFrom(...'ABCabc019 é-/'.split('')),
    minLength: 8,
    maxLength: 300,
    size: 'max',
  });
  fc.assert(
    fc.property(secrets, fc.nat(), fc.nat(), (secret, a, b) => {
      const [from, to] = [a % secret.length, b % secret.length].sort((x, y) => x - y);
      const masker = createMasker([secret], 'message');
      for (const cut of [`<${secret.slice(0, to)}…`, `…${secret.slice(from)}>`, `…${secret.slice(from, to)}…`])
        expect(masker.text(cut).replace(/\[secret]|[<>…]/g, '').length).toBeLessThan(4);
    }),
    { seed: 1 },
  );
});

test("a cut by Node's inspect, or within a character, is known too, and data is left exact", () => {
  const text = "'hunter2-h'... 5 more characters, hunter2-h\uFFFD…";
  expect(createMasker(['hunter2-häuser'], 'message').text(text)).toBe(
    "'[secret]'... 5 more characters, [secret]\uFFFD…",
  );
  expect(createMasker(['hunter2-häuser']).text(text)).toBe(text);
});

describe('a signed storage link', () => {
  const [ID, SESSION, EMAIL] = ['KEYID0123456789', 'ses/sion+token==', 'signer@demo.example'];
  const masker = createMasker([ID, SESSION, EMAIL, 'account0123', 'https://account0123.r2.example', 'the-secret-half']);
  const session = encodeURIComponent(SESSION);

  test.each([
    [
      'S3',
      `https://s3.example/a?X-Amz-Credential=${ID}%2F20270102%2Fs3&X-Amz-Security-Token=${session}&X-Amz-Signature=5`,
    ],
    ['S3, version 2', `http://127.0.0.1:9000/a?AWSAccessKeyId=${ID}&Expires=1&Signature=5`],
    ['R2', `https://account0123.r2.example/a?X-Amz-Signature=5&X-Amz-Credential=${ID}/20270102/auto`],
    ['Google', `https://g.example/a?X-Goog-Credential=signer%40demo.example%2F20270102&X-Goog-Signature=5`],
    ['Google, version 2', `https://g.example/a?GoogleAccessId=${EMAIL}&Expires=1&Signature=5`],
    ['OSS', `https://o.example/a?x-oss-credential=${ID}%2F2027&x-oss-security-token=${session}&x-oss-signature=5`],
    ['OSS, version 1', `https://o.example/a?OSSAccessKeyId=${ID}&Signature=5&security-token=${session}`],
    ['COS', `https://c.example/a?q-ak=${ID}&q-sign-time=1;2&q-signature=5&x-cos-security-token=${SESSION}`],
    ['TOS', `https://t.example/a?X-Tos-Credential=${ID}%2F20270102&X-Tos-Signature=5`],
    ['Azure', 'https://account0123.blob.example/c/a?sv=2026-04-06&sp=r&sig=5'],
  ])('of %s stays whole, in JSON, Markdown and HTML too', (_name, link) => {
    const php = JSON.stringify(link)
      .replaceAll('/', '\\/')
      .replace(/(?<=\?.*)\\\//g, '/');
    for (const text of [link, php, `[a](${link})`, `<a href="${link.replaceAll('&', '&amp;')}">`])
      expect(masker.text(`${text} by ${ID}`)).toBe(`${text} by [secret]`);
  });

  test.each([
    'https://s3.example/a?X-Amz-Signature=5&key=HERE',
    'https://s3.example/a?X-Amz-Signature=HERE',
    'https://me:HERE@s3.example/a?X-Amz-Signature=5',
    'https://s3.example/HERE?X-Amz-Signature=5',
    'https://s3.example/a?X-Amz-Credential=HERE',
    'https://s3.example/a?Signature=5&AWSAccessKeyId=x,HERE',
    'https://s3.example/a?Signature=5,https://HERE.example/',
  ])('shields nothing else: %s', (text) => {
    expect(masker.text(text.replace('HERE', 'the-secret-half'))).toBe(text.replace('HERE', '[secret]'));
  });
});
