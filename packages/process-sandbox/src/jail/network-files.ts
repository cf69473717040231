import { existsSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { PIP_CONF, RESOLV_CONF } from '../bundled.js';
import { type Trace, trace } from './paths.js';

/** npm takes a refusal for a network fault, and by default waits 10 s and then 60 s before it gives up. */
const NPMRC = 'fetch-retry-mintimeout=100\nfetch-retry-maxtimeout=500\n';

/**
 * The files that replace the host's in a jail with a network of its own. Each goes where the host's file really is,
 * which also works when the owner has granted the links to it. No file can be added to an `/etc` that is granted.
 */
export function networkFiles(stateDir: string | undefined, showsEtc: boolean): (Trace & { source: string })[] {
  const sources = {
    '/etc/resolv.conf': RESOLV_CONF,
    ...(!showsEtc && { '/etc/pip.conf': PIP_CONF }),
    ...(stateDir && { '/etc/hosts': hostsFile(stateDir) }),
  };
  return Object.entries(sources).map(([path, source]) => ({ real: path, links: [], ...trace(path), source }));
}

/** Gives a lasting home the settings with which a refused download fails at once. The plugin may change them. */
export function shortenRetries(homeDir: string): void {
  try {
    writeFileSync(resolve(homeDir, '.npmrc'), NPMRC, { flag: 'wx' });
  } catch {
    // It is there already. It is never overwritten, since the plugin may have put a link in its place.
  }
}

/** Programs such as git look up the machine's own name, which must not count as a refusal. */
function hostsFile(stateDir: string): string {
  const file = resolve(stateDir, `hosts-${encodeURIComponent(hostname())}`);
  if (!existsSync(file)) writeFileSync(file, `127.0.0.1 localhost ${hostname()}\n::1 ip6-localhost ip6-loopback\n`);
  return file;
}
