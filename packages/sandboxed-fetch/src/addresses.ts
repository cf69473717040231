import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** `fake-ip` is the range in which some VPNs hand out placeholder addresses for public names. */
export type AddressKind = 'public' | 'private' | 'fake-ip';

const FAKE_IP = '198.18.0.0/15';
const GLOBAL_UNICAST = '2000::/3';

/** IPv6 ranges that lead to an IPv4 address (mapped, NAT64, 6to4), and the byte at which they hold it. */
const IPV4_CARRIERS = [
  { range: '::ffff:0:0/96', offset: 12 },
  { range: '64:ff9b::/96', offset: 12 },
  { range: '2002::/16', offset: 2 },
];

export function isAddress(host: string): boolean {
  return isIP(host) !== 0;
}

/** Whatever is not known to be public counts as private. */
export function classifyAddress(text: string): AddressKind {
  if (!isAddress(text) || !ipaddr.isValid(text)) return 'private';
  const address = ipaddr.parse(text);
  if (address instanceof ipaddr.IPv4) {
    if (address.match(ipaddr.IPv4.parseCIDR(FAKE_IP))) return 'fake-ip';
    return address.range() === 'unicast' ? 'public' : 'private';
  }
  // ipaddr.js reads the obsolete `::a.b.c.d` as mapped, which the system does not.
  if (/^::[\d.]+$/.test(text)) return 'private';
  const isIn = (range: string): boolean => address.match(ipaddr.IPv6.parseCIDR(range));
  const carrier = IPV4_CARRIERS.find(({ range }) => isIn(range));
  if (carrier)
    return classifyAddress(
      address
        .toByteArray()
        .slice(carrier.offset, carrier.offset + 4)
        .join('.'),
    );
  return isIn(GLOBAL_UNICAST) && address.range() === 'unicast' ? 'public' : 'private';
}
