import type { Scope } from '@plugyard/core';
import type { JailTools } from '../jail/tools.js';
import { startHelper } from './helper-process.js';

/** A network with nothing but loopback in it. */
export interface Namespace {
  /** The command line that runs `command` in it, with the right to manage it. A jail made there has no such right. */
  enter(...command: string[]): [string, ...string[]];
  /** Its folder of socket tables. */
  tablesDir: string;
  /** Resolves if the namespace can no longer be entered. */
  lost: Promise<void>;
}

const HOLDER_OPTIONS = [
  ['--unshare-user', '--unshare-net', '--uid', '0', '--gid', '0'],
  ['--cap-drop', 'ALL', '--die-with-parent', '--dev-bind', '/', '/'],
].flat();

/** An idle shell keeps the namespace alive, so that each process of a plugin only has to join it. */
export async function holdNamespace({ bwrap, nsenter }: JailTools, scope: Scope): Promise<Namespace> {
  const holder = startHelper([bwrap, ...HOLDER_OPTIONS, '/bin/sh', '-c', 'echo $$; read -r _']);
  scope.defer(() => holder.stop());
  const pid = await holder.expect(
    new Promise<number>((resolve) => holder.child.stdout?.once('data', (line) => resolve(Number(String(line))))),
  );
  holder.unref();
  return {
    enter: (...command) => [nsenter, `--target=${pid}`, '--user', '--net', '--preserve-credentials', '--', ...command],
    tablesDir: `/proc/${pid}/net`,
    lost: holder.ended,
  };
}

/** Makes every address a local one, so that a connection to a literal address arrives at the host's listeners. */
export async function routeAllAddresses(namespace: Namespace, ip: string): Promise<void> {
  // `-force` carries on where the kernel has no IPv6.
  const router = startHelper(namespace.enter(ip, '-force', '-batch', '-'));
  router.child.stdin?.end('route add local 0.0.0.0/0 dev lo\nroute add local ::/0 dev lo\n');
  await router.expect(router.ended);
}
