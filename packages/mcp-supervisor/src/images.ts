import { formatBytes, type MediaBlock } from '@plugyard/core';

/** "6 MB", in the larger of its two readings. */
const MAX_IMAGE_BYTES = 6 * 1024 * 1024;
const MAX_LABEL_LENGTH = 80;

/** Each type's first bytes, in hex. */
const SIGNATURES: [mimeType: string, signature: RegExp][] = [
  ['image/png', /^89504e47/],
  ['image/jpeg', /^ffd8ff/],
  ['image/gif', /^47494638/],
  ['image/webp', /^52494646.{8}57454250/],
];

/** Model APIs refuse a whole request over one wrong label, so the type comes from the bytes. */
export function imageTypeOf(base64: string): string | undefined {
  const head = Buffer.from(base64.slice(0, 16), 'base64').toString('hex');
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}

/** Why a model's API would refuse the image, if it would. */
export function unfitForModels({ data, mimeType }: MediaBlock): string | undefined {
  if (!imageTypeOf(data)) {
    // The reason becomes part of a result, where a secret is masked only if it is whole, so the label is never cut.
    return `it is not PNG, JPEG, WebP or GIF${mimeType.length <= MAX_LABEL_LENGTH ? ` (labelled ${mimeType})` : ''}`;
  }
  const size = Buffer.byteLength(data, 'base64');
  return size > MAX_IMAGE_BYTES ? `at ${formatBytes(size)} it is over the limit of 6 MiB` : undefined;
}
