import type { IncomingMessage } from 'node:http';
import { asBytes, HOP_HEADERS } from './headers.js';
import type { BoundKey } from './placeholder.js';
import { hostHeadersOf, type Site } from './site.js';

export interface OutgoingHead {
  path: string;
  /** Names and values in turn, as the plugin spelled and ordered them. */
  headers: string[];
  /** The keys that were put in. */
  sent: Set<BoundKey>;
}

/** Node has answered `Expect` already, and compressed WebSocket messages could not be searched. */
const DROPPED = new Set([...HOP_HEADERS, 'expect', 'sec-websocket-extensions']);
const DECODABLE = /^\s*(gzip|br|identity)\s*(;|$)/i;
const BASIC = /^(Basic +)([A-Za-z\d+/]+=*)$/i;
/** A key that was cut out of an address is stored as it stood there. */
const PERCENT_ENCODED = /^([\w.~-]|%[\da-f]{2})+$/i;

/** Gives the function that turns a plugin's request to `site` into the one that the real server gets. */
export function requestRewriter(site: Site): (request: IncomingMessage) => OutgoingHead {
  const ownNames = hostHeadersOf(site);
  return ({ url = '/', rawHeaders, headers: { host } }) => {
    // One server or CDN serves many sites, and picks among them by these two.
    const isForSite = url.startsWith('/') && (host === undefined || ownNames.has(host.toLowerCase()));
    const sent = new Set<BoundKey>();
    const insert = (text: string, spell: (key: string) => string): string => {
      for (const bound of isForSite ? site.keys : []) {
        if (!text.includes(bound.placeholder)) continue;
        sent.add(bound);
        text = text.replaceAll(bound.placeholder, () => spell(bound.key));
      }
      return text;
    };

    const headers = host === undefined ? [] : ['host', host];
    for (let index = 0; index < rawHeaders.length; index += 2) {
      const [name = '', value = ''] = [rawHeaders[index], rawHeaders[index + 1]];
      const known = name.toLowerCase();
      if (known === 'host' || DROPPED.has(known)) continue;
      if (known === 'accept-encoding') headers.push(name, decodableOf(value));
      else
        headers.push(
          name,
          insertInHeader(value, (text) => insert(text, asBytes)),
        );
    }
    return { path: url.replace(/\?.*/s, (query) => insert(query, forQuery)), headers, sent };
  };
}

function insertInHeader(value: string, insert: (text: string) => string): string {
  const [, scheme, encoded] = BASIC.exec(value) ?? [];
  if (!encoded) return insert(value);
  const login = Buffer.from(encoded, 'base64').toString('latin1');
  const withKey = insert(login);
  // The key may itself be the encoded login.
  return withKey === login ? insert(value) : scheme + Buffer.from(withKey, 'latin1').toString('base64');
}

function forQuery(key: string): string {
  return PERCENT_ENCODED.test(key) ? key : encodeURIComponent(key);
}

function decodableOf(accepted: string): string {
  const codings = accepted.split(',').filter((coding) => DECODABLE.test(coding));
  return codings.join(',').trim() || 'identity';
}
