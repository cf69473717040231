import { canonicalHost, formatHost, namesOf, parseHostGrant } from '@plugyard/sandboxed-fetch';
import type { BoundKey } from './placeholder.js';

/** A host and port that keys are bound to. */
export interface Site {
  /** As the owner spelled it. The real server's certificate is checked against this. */
  host: string;
  port: number;
  keys: BoundKey[];
}

const HTTPS_PORT = 443;

export class Sites {
  readonly #sites = new Map<string, Site>();

  constructor(keys: readonly BoundKey[]) {
    for (const key of keys) {
      for (const { host, port = HTTPS_PORT } of key.hosts.map(parseHostGrant)) {
        const site = this.find(host, port) ?? { host, port, keys: [] };
        if (!site.keys.includes(key)) site.keys.push(key);
        for (const name of namesOf(host)) this.#sites.set(formatHost({ host: name, port }), site);
      }
    }
  }

  find(host: string, port: number): Site | undefined {
    return this.#sites.get(formatHost({ host: canonicalHost(host) ?? '', port }));
  }
}

/** Each value of a `Host` header that names the site, in lower case. */
export function hostHeadersOf({ host, port }: Site): Set<string> {
  const withPort = namesOf(host).map((name) => formatHost({ host: name, port }));
  return new Set([...withPort, ...withPort.map((name) => name.replace(/:\d+$/, ''))]);
}
