import type { Grant } from '@plugyard/core';
import { addressesIn } from '@plugyard/launch/mentions';
import { formatHost, isLoopback } from '@plugyard/sandboxed-fetch';
import { resolveValues } from '@plugyard/settings-migrate';
import type { Instance } from '../instances/instance.js';

/** For a plugin that asks for a server on this machine: those that its settings name, and that it has no grant for. */
export function offeredGrants({ plugin, saved, grants }: Instance): Grant[] {
  if (!plugin.permissions.network.localhost) return [];
  const local = addressesIn(resolveValues(plugin.settings, saved)).filter(({ host }) => isLoopback(host));
  return [...new Set(local.map(formatHost))]
    .filter((target) => !grants.some((held) => held.kind === 'host-network' || held.target === target))
    .map((target) => ({ kind: 'host', target }));
}
