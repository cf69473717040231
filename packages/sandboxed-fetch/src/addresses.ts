import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

/** `fake-ip` is the range in which some VPNs hand out placeholder addresses for public names. */
export type AddressKind = 'public' | 'private' | 'fake-ip';

const FAKE_IP = ipaddr.IPv4.parseCIDR('198.18.0.0/15');
const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');

/** IPv6 ranges that lead to an IPv4 address (mapped, NAT64, 6to4), and the byte at which they hold it. */
const IPV4_CARRIERS = [
  { range: ipaddr.IPv6.parseCIDR('::ffff:0:0/96'), offset: 12 },
  { range: ipaddr.IPv6.parseCIDR('64:ff9b::/96'), offset: 12 },
  { range: ipaddr.IPv6.parseCIDR('2002::/16'), offset: 2 },
];

export function isAddress(host: string): boolean {
  return isIP(host) !== 0;
}

/** Whatever is not known to be public counts as private. */
export function classifyAddress(text: string): AddressKind {
  if (!isAddress(text) || !ipaddr.isValid(text)) return 'private';
  const address = ipaddr.parse(text);
  if (address instanceof ipaddr.IPv4) {
    if (address.match(FAKE_IP)) return 'fake-ip';
    return address.range() === 'unicast' ? 'public' : 'private';
  }
  // ipaddr.js reads the obsolete `::a.b.c.d` as mapped, which the system does not.
  if (/^::[\d.]+$/.test(text)) return 'private';
  const carrier = IPV4_CARRIERS.find(({ range }) => address.match(range));
  if (carrier)
    return classifyAddress(
      address
        .toByteArray()
        .slice(carrier.offset, carrier.offset + 4)
        .join('.'),
    );
  return address.match(GLOBAL_UNICAST) && address.range() === 'unicast' ? 'public' : 'private';
}
