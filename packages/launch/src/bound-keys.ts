import { issueCertificates, KeyProxy } from '@plugyard/bound-keys';
import { trustedBundle } from './certificates.js';
import type { LaunchSpec } from './spec.js';

/** `authority` is for the plugin to trust, and is made only if it has a jail in which to open sockets. */
export async function openKeyProxy(
  { boundKeys = [], hostEnv }: LaunchSpec,
  runsInJail: boolean,
): Promise<{ proxy: KeyProxy; authority: string | undefined }> {
  const { authority, context } = runsInJail ? await issueCertificates(boundKeys) : {};
  return { proxy: new KeyProxy(boundKeys, { context, trusted: await trustedBundle(hostEnv) }), authority };
}
