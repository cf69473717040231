export { type Certificates, issueCertificates } from './certificates.js';
export type { Doubt } from './doubts.js';
export { KeyProxy, type KeyProxyOptions } from './key-proxy.js';
export { type BoundKey, placeholderFor, whyUnfit } from './placeholder.js';
