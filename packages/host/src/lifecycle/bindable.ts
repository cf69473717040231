import { type ErrorInfo, PlugyardError } from '@plugyard/core';
import { bindingsOf } from '../instances/bindings.js';
import type { Instance } from '../instances/instance.js';
import type { Confinement } from './confinement.js';

type Subject = Pick<Instance, 'package' | 'grants'>;

/** Why no key can be kept from the plugin on this machine, as it is set up now. `message` is a clause. */
export async function whyNotBindable(
  { package: installed, grants }: Subject,
  confinement: Confinement,
): Promise<ErrorInfo | undefined> {
  if (installed.traits.address !== undefined) {
    const message = 'none of its code runs here, and its keys go only to its own server';
    return { code: 'NOT_ALLOWED', message, hint: 'There is nothing to bind.' };
  }
  const jail = await confinement.jailStatus();
  if (!jail.available) {
    const message = "there is no jail, so the plugin could read the key from Plugyard's files or memory";
    return { code: 'SANDBOX_UNAVAILABLE', message, hint: `${jail.cause} ${jail.cure}` };
  }
  if (await confinement.runsInThread(installed)) {
    return {
      code: 'NOT_ALLOWED',
      message: 'it runs in a thread of the host, with no jail between it and the key',
      hint: 'Turn on jailModules.',
      remedy: { action: 'set-config', key: 'jailModules', value: 'true' },
    };
  }
  if (!grants.some(({ kind }) => kind === 'host-network')) return undefined;
  const message = "it uses the host's own network, where its requests do not pass through Plugyard";
  return { code: 'NOT_ALLOWED', message, hint: 'Revoke that grant.' };
}

/** Throws if a bound key can no longer be kept from the plugin, as when the jail has broken since. */
export async function requireBindingsHold(instance: Instance, confinement: Confinement): Promise<void> {
  const [bound] = bindingsOf(instance);
  const reason = bound && (await whyNotBindable(instance, confinement));
  if (!reason) return;
  throw new PlugyardError('SANDBOX_UNAVAILABLE', `${bound.name} is bound, but ${reason.message}.`, {
    hint: `${reason.hint} Or let the plugin have the key.`,
    remedy: { action: 'unbind', instance: instance.id, secret: bound.name },
  });
}
