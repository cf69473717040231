import type { Span } from './spans.js';

/** Also as JSON writes it. A link ends where the next begins, so that a signature counts only for its own link. */
const LINK = /https?:\\?\/\\?\/[^\s"<>]+?(?=[\s"<>]|https?:\\?\/|$)/gi;
/** What starts a query parameter, also in HTML and in Go's JSON. */
const NEXT = String.raw`(?:[?&]|&amp;|\\u0026)`;

const SIGNATURE = new RegExp(`${NEXT}(?:(?:x-(?:amz|goog|oss|tos)-|q-)?signature|sig)=`, 'i');

const PUBLIC_PARAMETERS = [
  // Version 4 signatures of S3 and compatible services, Google Cloud Storage, Alibaba OSS and Volcengine TOS.
  'x-(?:amz|goog|oss|tos)-credential',
  // Their earlier signatures, and Huawei OBS.
  '(?:aws|oss)?accesskeyid',
  'googleaccessid',
  // Tencent COS, CloudFront, and the signer of an Azure delegation signature.
  'q-ak',
  'key-pair-id',
  'sk[ot]id',
  // The session token of a temporary key, which grants nothing without that key's secret half.
  '(?:x-(?:amz|oss|cos|tos|obs)-)?security-token',
].join('|');

/** With no user name or password in it. The host name may hold an account's id. */
const ORIGIN = String.raw`^https?:[\\/]+[\w.-]+(?::\d+)?\\?/`;
const PUBLIC_VALUE = String.raw`${NEXT}(?:${PUBLIC_PARAMETERS})=[\w.%@/+=~-]+`;
const PUBLIC_PART = new RegExp(`${ORIGIN}|${PUBLIC_VALUE}`, 'gi');

/** Finds, in order, the parts of signed storage links that are public by design, and without which a link fails. */
export function findPublicParts(text: string): Span[] {
  return [...text.matchAll(LINK)]
    .filter(([link]) => SIGNATURE.test(link))
    .flatMap((link) =>
      [...link[0].matchAll(PUBLIC_PART)].map((part) => {
        const start = link.index + part.index;
        return { start, end: start + part[0].length };
      }),
    );
}
