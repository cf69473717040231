import type { Doubt } from '@plugyard/bound-keys';
import type { Grant, Refusal, Remedy } from '@plugyard/core';
import { describeRefusal, formatHost } from '@plugyard/sandboxed-fetch';
import type { LaunchSpec } from './spec.js';

/** Something that the jail or the address policy blocked, and what would allow it. */
export interface RefusalReport {
  message: string;
  hint: string;
  remedy?: Remedy;
}

/** How many addresses or paths are offered when it is not known which one the plugin wanted. */
export const MAX_CANDIDATES = 3;

export type Subject = Pick<LaunchSpec, 'instance' | 'plugin'>;
type Advice = Omit<RefusalReport, 'message'>;

export function reportAddressRefusal(subject: Subject, refusal: Refusal, via: 'ctx.fetch' | 'socket'): RefusalReport {
  const message = describeRefusal(refusal);
  switch (refusal.reason) {
    case 'undeclared':
      return { message, ...adviseOnHost(subject, refusal.host) };
    case 'fake-ip':
      return {
        message,
        hint: 'If you use such a VPN, turn on allowFakeIp.',
        remedy: { action: 'set-config', key: 'allowFakeIp', value: 'true' },
      };
    case 'private':
      return via === 'ctx.fetch'
        ? {
            message,
            hint: 'ctx.fetch never reaches private or local addresses. An out-of-process plugin can be granted one.',
          }
        : { message, ...adviseGrant(subject, { kind: 'host', target: formatHost(refusal) }) };
  }
}

export function reportDoubt({ instance }: Subject, { name, message }: Doubt): RefusalReport {
  const hint = `If it needs the key itself, unbind ${name}.`;
  return { message, hint, remedy: { action: 'unbind', instance, secret: name } };
}

/** The author can declare a public host, and the owner can grant it. `host` is absent when it is not known. */
export function adviseOnHost(subject: Subject, host: string | undefined): Advice {
  const { hint, remedy } = adviseGrant(subject, host === undefined ? undefined : { kind: 'host', target: host });
  const line = subject.plugin.hostDeclaration?.replace('{host}', () => host ?? 'HOST');
  return { hint: line ? `The author can declare it with ${line}. ${hint}` : hint, remedy };
}

export function adviseGrant({ instance }: Subject, grant: Grant | undefined): Advice {
  if (!grant) return { hint: 'To allow it, grant the host and port.', remedy: { action: 'grant', instance } };
  return {
    hint: `To allow it, grant ${grant.kind === 'host' ? 'the host' : `${grant.kind} access to`} ${grant.target}.`,
    remedy: { action: 'grant', instance, grant },
  };
}
