export { type Downloaded, type DownloadOptions, type DownloadProgress, download } from './download.js';
export { createGuardedFetch, type GuardedFetch } from './fetch.js';
export type { GetOptions } from './get.js';
export { type FetchedBytes, getBytes } from './get-bytes.js';
export {
  canonicalHost,
  formatHost,
  type HostGrant,
  isLoopback,
  isPrivateHost,
  LOOPBACK_NAMES,
  namesOf,
  parseHostGrant,
} from './hosts.js';
export { secureSocket } from './open-socket.js';
export {
  type AddressPolicy,
  type AddressRules,
  createAddressPolicy,
  describeRefusal,
  type HostGate,
  type Interceptor,
  type NetworkOptions,
  type PolicyOptions,
} from './policy.js';
