export { type Downloaded, type DownloadOptions, type DownloadProgress, download } from './download.js';
export { createGuardedFetch, type GuardedFetch } from './fetch.js';
export type { GetOptions } from './get.js';
export { type FetchedBytes, getBytes } from './get-bytes.js';
export { formatHost, type HostGrant, isLoopback, isPrivateHost, parseHostGrant } from './hosts.js';
export {
  type AddressPolicy,
  type AddressRules,
  createAddressPolicy,
  describeRefusal,
  type HostGate,
  type NetworkOptions,
  type PolicyOptions,
} from './policy.js';
