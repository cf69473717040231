import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Grant, type Json, type Launch, PlugyardError } from '@plugyard/core';
import { createAddressPolicy, isPrivateHost, parseHostGrant } from '@plugyard/sandboxed-fetch';

/** An answer to `ctx.fetch`. Its body is `json`, `text` or `file`. */
export interface FetchFixture {
  /** A request fits if it has this address, and at least this query. A `*` at the end stands for any rest of the path. */
  url: string;
  /** Default: any. */
  method?: string;
  status?: number;
  headers?: Record<string, string>;
  json?: Json;
  text?: string;
  file?: string;
  /** Makes the request fail with this message, as when the network is down. */
  error?: string;
}

export interface SeenRequest {
  method: string;
  url: string;
  /** By lower-case name. */
  headers: Record<string, string>;
  text: string;
  /** No fixture fitted, so it failed. */
  isUnanswered: boolean;
}

/** Stands in for the network behind `ctx.fetch`. The newest fixture that fits answers, as often as it is asked. */
export class FetchFixtures {
  readonly requests: SeenRequest[] = [];
  grants: readonly Grant[] = [];
  readonly #fixtures: FetchFixture[] = [];

  add(fixtures: FetchFixture[]): void {
    this.#fixtures.push(...fixtures);
  }

  /** A fixture is no permission: a host that is neither listed nor granted goes to the real guard, which refuses it. */
  fetchFor({ plugin, fetch: guardedFetch }: Launch): Launch['fetch'] {
    const policy = createAddressPolicy({ hosts: plugin.permissions.network.hosts });
    return async (address, init) => {
      const url = URL.parse(String(address));
      const isAllowed = url && /^https?:$/.test(url.protocol) && (policy.allows(url.hostname) || this.#isGranted(url));
      return isAllowed ? this.#answer(new Request(url, init)) : guardedFetch(address, init);
    };
  }

  #isGranted({ hostname }: URL): boolean {
    const targets = this.grants.filter(({ kind }) => kind.endsWith('host')).map(({ target }) => target);
    const hosts = targets.filter((target) => target !== '*').map((target) => parseHostGrant(target).host);
    return !isPrivateHost(hostname) && (targets.includes('*') || createAddressPolicy({ hosts }).allows(hostname));
  }

  async #answer(request: Request): Promise<Response> {
    const { method, url } = request;
    const fixture = this.#fixtures.findLast((each) => fits(each, request));
    const headers = Object.fromEntries(request.headers);
    this.requests.push({ method, url, headers, text: await request.text(), isUnanswered: !fixture });
    if (!fixture) throw new PlugyardError('NETWORK_FAILED', `No fixture answers ${method} ${url}`);
    if (fixture.error !== undefined) throw new PlugyardError('NETWORK_FAILED', fixture.error);
    const response =
      fixture.json === undefined
        ? new Response(fixture.file === undefined ? fixture.text : await readFile(fixture.file), fixture)
        : Response.json(fixture.json, fixture);
    return Object.defineProperty(response, 'url', { value: url });
  }
}

function fits(fixture: FetchFixture, request: Request): boolean {
  const [wanted, got] = [new URL(fixture.url), new URL(request.url)];
  const { pathname, searchParams } = wanted;
  return (
    (fixture.method?.toUpperCase() ?? request.method) === request.method &&
    wanted.origin === got.origin &&
    (pathname.endsWith('*') ? got.pathname.startsWith(pathname.slice(0, -1)) : got.pathname === pathname) &&
    [...searchParams.keys()].every((key) => isDeepStrictEqual(searchParams.getAll(key), got.searchParams.getAll(key)))
  );
}
