import type { JsonObject } from '@plugyard/core';
import type { ProcessSandbox } from '@plugyard/process-sandbox';
import { type AddressPolicy, formatHost, isPrivateHost } from '@plugyard/sandboxed-fetch';
import { type Address, addressesIn } from './mentions.js';
import { adviseGrant, adviseOnHost, MAX_CANDIDATES, type RefusalReport } from './refusals.js';
import type { LaunchSpec } from './spec.js';

export interface Network {
  jail: ProcessSandbox;
  policy: AddressPolicy;
  isOffline: boolean;
}

const CLOSED_ADDRESS = /\b(?:ECONNREFUSED|ENETUNREACH) (\d+(?:\.\d+){3}):(\d+)/;
const UNKNOWN_NAME = /\b(?:ENOTFOUND|EAI_AGAIN) ([\w.-]*\w)/;

/**
 * Explains a connection that the kernel has refused. It does not say to where, so unless the plugin's error does, this
 * gives one report for each address in the input and the settings that the plugin cannot reach. There is always one.
 */
export function diagnoseConnection(
  spec: LaunchSpec,
  { jail, policy, isOffline }: Network,
  { text, input }: { text: string; input: JsonObject },
): RefusalReport[] {
  const [, address, port] = CLOSED_ADDRESS.exec(text) ?? [];
  if (address) {
    const target = `${jail.hostBehind(address) ?? address}:${port}`;
    const message = `The connection to ${target} was refused: no grant names that host and port.`;
    return [{ message, ...adviseGrant(spec, { kind: 'host', target }) }];
  }
  const [, name] = UNKNOWN_NAME.exec(text) ?? [];
  if (isOffline && name) return [{ message: 'The plugin has no network permission.', ...adviseOnHost(spec, name) }];

  const refused = `${isOffline ? 'The plugin has no network permission. ' : ''}The jail refused a connection, and cannot tell to where.`;
  const candidates = (lead: string, addresses: Address[]): RefusalReport[] =>
    addresses
      .filter(({ host, port }) => !policy.allows(host, port) || !jail.relaysPort(port))
      .map((candidate) => ({
        message: `${refused} ${lead} ${formatHost(candidate)}, which it cannot reach.`,
        ...(isPrivateHost(candidate.host) || ![80, 443].includes(candidate.port)
          ? adviseGrant(spec, { kind: 'host', target: formatHost(candidate) })
          : adviseOnHost(spec, candidate.host)),
      }));
  const reports = [
    ...candidates('The input names', addressesIn(input)),
    ...candidates('Its settings name', addressesIn(spec.settings)),
  ];
  if (reports.length > 0) return reports.slice(0, MAX_CANDIDATES);
  return [{ message: refused, ...(isOffline ? adviseOnHost(spec, undefined) : adviseGrant(spec, undefined)) }];
}
