import type { Socket } from 'node:dgram';
import { hostname } from 'node:os';
import { toErrorInfo } from '@plugyard/core';
import type { AddressPolicy } from '@plugyard/sandboxed-fetch';
import dnsPacket, { type Packet, type Question } from 'dns-packet';
import type { VirtualAddresses } from './virtual-addresses.js';

const [NO_ERROR, SERVER_FAILURE, NO_SUCH_NAME] = [0, 2, 3];
const TTL_SECONDS = 60;
/** Lookups share the host's few threads. A query past this is dropped, and its client asks again. */
const MAX_PENDING_QUERIES = 128;

/** Answers the jail's queries. An allowed name gets a virtual address, and no query is forwarded as it is. */
export function serveDns(socket: Socket, policy: AddressPolicy, addresses: VirtualAddresses): void {
  let pending = 0;
  socket.on('error', () => {});
  socket.on('message', (query, { port, address }) => {
    if (pending >= MAX_PENDING_QUERIES) return;
    pending++;
    respond(query)
      .then((response) => socket.send(response, port, address))
      // The query was malformed, or the jail has closed.
      .catch(() => {})
      .finally(() => pending--);
  });

  async function respond(query: Buffer): Promise<Buffer> {
    const { id, questions: [question] = [] } = dnsPacket.decode(query);
    if (!question) throw new Error('The query has no question.');
    const { flags = NO_ERROR, answers } = await answer(question);
    const recursion = dnsPacket.RECURSION_DESIRED | dnsPacket.RECURSION_AVAILABLE;
    return dnsPacket.encode({ type: 'response', id, flags: flags | recursion, questions: [question], answers });
  }

  async function answer({ type, name }: Question): Promise<Packet> {
    if (type !== 'A') return {};
    try {
      return { answers: [{ type, name, ttl: TTL_SECONDS, data: await addressOf(name.toLowerCase()) }] };
    } catch (error) {
      return { flags: toErrorInfo(error).code === 'NETWORK_REFUSED' ? NO_SUCH_NAME : SERVER_FAILURE };
    }
  }

  async function addressOf(name: string): Promise<string> {
    // For a client that does not read the jail's /etc/hosts.
    if (name === 'localhost' || name === hostname().toLowerCase()) return '127.0.0.1';
    // A resolver would give up long before a person answers, so it is the connection that waits.
    if (!policy.asksAbout(name)) await policy.check(name);
    return addresses.addressFor(name);
  }
}
