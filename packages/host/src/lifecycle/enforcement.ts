import type { Grant } from '@plugyard/core';
import type { Package } from '../packages/packages.js';
import type { Confinement } from './confinement.js';

/** What enforces a plugin's permissions on this machine. */
export interface Enforcement {
  /** `remote`: none of its code runs here. `none`: it needs a jail, and there is none. */
  by: 'jail' | 'thread' | 'remote' | 'none';
  summary: string;
  /** What is not enforced. */
  gaps: string[];
  /** Why there is no jail, and how to get one. */
  jailProblem?: { cause: string; cure: string };
}

export async function enforcementOf(
  installed: Package,
  grants: Grant[],
  confinement: Confinement,
): Promise<Enforcement> {
  const { traits, plugin } = installed;
  if (traits.address !== undefined) {
    return { by: 'remote', summary: 'None of its code runs here. The host connects only to its server.', gaps: [] };
  }
  const jail = await confinement.jailStatus();
  const jailProblem = jail.available ? undefined : { cause: jail.cause, cure: jail.cure };
  if (await confinement.runsInThread(installed)) {
    return {
      by: 'thread',
      summary:
        "A thread of the host, where Node's permission flags restrict files and processes, and ctx.fetch the network.",
      gaps: [
        'Sockets that it opens itself are not restricted.',
        "It shares the host's process, so a huge allocation or a leak of descriptors can end the host.",
        'The flags guard against accidents, not hostile code.',
      ],
      ...(jailProblem && { jailProblem }),
    };
  }
  if (jailProblem) {
    const gap = traits.inProcess
      ? "Only Node's permission flags restrict its files, and its own sockets are not restricted."
      : 'Files, network and processes are not restricted: it can do whatever you can.';
    const summary = 'There is no jail on this machine. Its environment is still limited to what it declares.';
    return { by: 'none', summary, gaps: [gap], jailProblem };
  }
  const enforced = (await import('@plugyard/process-sandbox')).enforcementOf({
    network: grants.some(({ kind }) => kind === 'host-network') ? 'host' : undefined,
    desktop: plugin.permissions.desktop,
  });
  const gaps = [
    enforced.network === 'open' && "It shares the host's network, so its connections are not restricted.",
    !enforced.desktop && 'It can reach the display, and so do whatever you can do with the mouse and keyboard.',
  ];
  return {
    by: 'jail',
    summary: 'A bubblewrap jail restricts its files, network, processes and memory.',
    gaps: gaps.filter((gap) => gap !== false),
  };
}
