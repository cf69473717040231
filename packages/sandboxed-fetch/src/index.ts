export { formatHost, type HostGrant, parseHostGrant } from './hosts.js';
export {
  type AddressPolicy,
  type AddressRules,
  createAddressPolicy,
  describeRefusal,
  type NetworkOptions,
  type PolicyOptions,
} from './policy.js';
