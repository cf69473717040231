import { formatBytes, type JsonObject, type ToolImage } from '@plugyard/core';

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

/**
 * The image in a content block, or the reason to leave it out. Model APIs refuse a whole request over one wrong label
 * or over base64 with line breaks, so the type comes from the bytes and the data is encoded afresh.
 */
export function readImage({ data, mimeType: label }: JsonObject): ToolImage | string {
  if (typeof data !== 'string') return 'it has no data';
  const bytes = Buffer.from(data.replace(/^data:[^,]*,/, ''), 'base64');
  const head = bytes.toString('hex', 0, 12);
  const mimeType = SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
  if (!mimeType) {
    // The reason becomes part of a result, where a secret is masked only if it is whole, so the label is never cut.
    const isQuotable = typeof label === 'string' && label.length <= MAX_LABEL_LENGTH;
    return `it is not PNG, JPEG, WebP or GIF${isQuotable ? ` (labelled ${label})` : ''}`;
  }
  if (bytes.length > MAX_IMAGE_BYTES) return `at ${formatBytes(bytes.length)} it is over the limit of 6 MiB`;
  return { mimeType, data: bytes.toString('base64') };
}
