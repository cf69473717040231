import { unescape } from 'node:querystring';
import { isJsonObject, type Json, type JsonObject, tryOr } from '@plugyard/core';
import { type HostGrant, parseHostGrant } from '@plugyard/sandboxed-fetch';

/** Longer text is content, and no address or path. */
const MAX_TEXT_LENGTH = 4096;
const MAX_VALUES = 500;
const DEFAULT_PORTS: Record<string, number> = {
  http: 80,
  ws: 80,
  https: 443,
  wss: 443,
  postgres: 5432,
  postgresql: 5432,
  mysql: 3306,
  mariadb: 3306,
  mongodb: 27_017,
  redis: 6379,
  rediss: 6379,
  amqp: 5672,
  bolt: 7687,
  neo4j: 7687,
};

const URL_IN_TEXT = /\b([a-z][a-z\d]*)(?:\+\w+)?:\/\/(?:[^/\s]*@)?(\[[\da-f:]+\]|[\w.-]+)(?::(\d+))?(?![\w.${-])/gi;
const HOST_AND_PORT = /^([a-z][\w.-]*|[\d.]{7,15}|\[[a-f\d:]+\]):\d+$/i;

export type Address = Required<HostGrant>;

/** The addresses that a call's input or a plugin's settings name: as a URL, as `HOST:PORT`, or in a pair of fields. */
export function addressesIn(json: Json): Address[] {
  return valuesIn(json)
    .flatMap((value) => (isJsonObject(value) ? pairedFields(value) : typeof value === 'string' ? spelledIn(value) : []))
    .flatMap((text) => toAddress(text) ?? []);
}

/** The values that are a whole path, absolute or under `~`, with `~` expanded. */
export function pathsIn(json: Json, home: string): string[] {
  return valuesIn(json).flatMap((value) =>
    typeof value === 'string' && /^(~?\/|file:\/\/\/)[^\0\n]+$/.test(value)
      ? value.replace(/^~/, () => home).replace(/^file:\/\/(.*)/, (_, path: string) => unescape(path))
      : [],
  );
}

function toAddress(text: string): Address | undefined {
  const { host, port } = tryOr(undefined, () => parseHostGrant(text)) ?? {};
  return !host || port === undefined || host.startsWith('*') ? undefined : { host, port };
}

/** `HOST:PORT` for each URL in `text` whose port is known. */
export function urlHostsIn(text: string): string[] {
  return [...text.matchAll(URL_IN_TEXT)].flatMap(([, scheme = '', host, digits]) => {
    const port = digits ?? DEFAULT_PORTS[scheme.toLowerCase()];
    return port === undefined ? [] : `${host}:${port}`;
  });
}

function spelledIn(text: string): string[] {
  return HOST_AND_PORT.test(text.trim()) ? [text] : urlHostsIn(text);
}

/** As in `DB_HOST` and `DB_PORT`. A port with no host beside it is this machine's. */
function pairedFields(fields: JsonObject): string[] {
  const values = new Map(Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value]));
  return [...values].flatMap(([key, port]) => {
    if (!key.endsWith('port') || (typeof port !== 'string' && typeof port !== 'number')) return [];
    const host = ['host', 'hostname', 'address'].map((name) => values.get(key.replace(/port$/, name))).find(Boolean);
    return `${typeof host === 'string' ? host.trim().replace(/^[\da-f]*:[\da-f:]*$/i, '[$&]') : 'localhost'}:${port}`;
  });
}

/** Outermost first, and no more than a person would have typed. */
function valuesIn(json: Json): Json[] {
  const values = [json];
  for (const value of values) {
    const inner = Array.isArray(value) ? value : isJsonObject(value) ? Object.values(value) : [];
    values.push(...inner.slice(0, MAX_VALUES - values.length));
  }
  return values.filter((value) => typeof value !== 'string' || value.length <= MAX_TEXT_LENGTH);
}
