import { PlugyardError, toErrorInfo } from '@plugyard/core';
import { expandAddress } from '@plugyard/mcp-supervisor';
import { createAddressPolicy, createGuardedFetch, type GuardedFetch } from '@plugyard/sandboxed-fetch';
import { toVariables } from '@plugyard/settings-migrate';
import { hostOf } from './network-rules.js';
import { type RefusalReport, reportAddressRefusal } from './refusals.js';
import { grantsOf, type LaunchSpec } from './spec.js';

export type SignInSpec = Pick<
  LaunchSpec,
  'instance' | 'plugin' | 'settings' | 'secrets' | 'grants' | 'allowFakeIp' | 'network'
>;

/** An address of the manifest, with `${KEY}` filled in. Throws `SETTING_INVALID`. */
export function addressFrom(template: string, { plugin, settings, secrets }: SignInSpec): URL {
  return expandAddress(template, plugin, { ...toVariables(plugin.settings, settings), ...secrets });
}

/**
 * For the requests that the host itself makes to sign an instance in. A server may name any public host as its
 * authorization server. A private one needs a grant, unless it is the `server` itself.
 */
export function openSignInFetch(spec: SignInSpec, server?: URL): GuardedFetch {
  const granted = [...grantsOf(spec, 'host'), ...(server ? [hostOf(server)] : [])];
  let refusal: RefusalReport | undefined;
  const policy = createAddressPolicy(
    { anyPublic: true, granted, allowFakeIp: spec.allowFakeIp },
    { ...spec.network, onRefusal: (refused) => void (refusal = reportAddressRefusal(spec, refused, 'socket')) },
  );
  const { fetch, close } = createGuardedFetch(policy);
  return {
    fetch: (url, init) =>
      fetch(url, init).catch((error: unknown) => {
        const { code } = toErrorInfo(error);
        throw refusal && code === 'NETWORK_REFUSED' ? PlugyardError.from({ code, ...refusal }) : error;
      }),
    close,
  };
}
