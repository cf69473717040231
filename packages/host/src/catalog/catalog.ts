import { type OfferedContent, type OfferedTool, parseJson, stringifyJson } from '@plugyard/core';
import { credentialsStamp, type Instance } from '../instances/instance.js';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';
import type { Claim } from './server-claim.js';
import { type StoredTool, toStoredTool } from './stored-tool.js';
import { claimsIn, ToolTable } from './tool-table.js';

/** For each instance: enough for the version that serves, one that is being tried, and the one to roll back to. */
const OFFERS_KEPT = 3;

/** All that an instance's code offers, masked. It is stored as one JSON record, so a new field must be optional. */
export interface Offer<Tool = OfferedTool> {
  tools: Tool[];
  /** Absent if it has no instructions, prompts or resources. */
  content?: OfferedContent;
}

export interface CatalogEntry {
  offer: Offer<StoredTool>;
  /** The offer's tools, checked against the manifest. */
  table: ToolTable;
}

type StoredClaim = [tool: string, digest: string, readOnly: boolean];

interface Stored {
  json: string;
  digests?: string | null;
}

interface Deps {
  database: Database;
  events: Events;
}

/** What each instance offered when it last ran. Runs fill it, and reading it starts nothing. */
export class Catalog {
  readonly #deps: Deps;
  /** The entry last used for each instance. */
  readonly #entries = new Map<string, CatalogEntry & { key: string }>();
  readonly #keys = new WeakMap<Instance, string>();

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** Undefined until the instance has run as it is configured now. */
  get(instance: Instance): CatalogEntry | undefined {
    const known = this.#entries.get(instance.id);
    if (known?.key === this.#keyOf(instance)) return known;
    const stored = this.#stored(instance);
    return stored && this.#entryFor(instance, stored);
  }

  toolsOf(instance: Instance): ToolTable | undefined {
    return this.get(instance)?.table;
  }

  /** Spares parsing the offer, which for a list of plugins would be most of the work. */
  claimsOf(instance: Instance): Claim[] {
    const sql = 'SELECT digests FROM offers WHERE instance = ? AND key = ?';
    const digests = this.#deps.database.get<Pick<Stored, 'digests'>>(sql, instance.id, this.#keyOf(instance))?.digests;
    if (!digests) return claimsIn(this.toolsOf(instance));
    return (JSON.parse(digests) as StoredClaim[]).map(([tool, digest, readOnly]) => ({ tool, digest, readOnly }));
  }

  remember(instance: Instance, offer: Offer): CatalogEntry {
    const { database, events } = this.#deps;
    const json = declaredOffer(instance) ?? stringifyJson({ ...offer, tools: offer.tools.map(toStoredTool) });
    const stored = this.#stored(instance);
    if (json === stored?.json && stored.digests !== null) return this.#entryFor(instance, stored);
    const entry = this.#entryFor(instance, { json });
    const digests = claimsIn(entry.table).map(({ tool, digest, readOnly }): StoredClaim => [tool, digest, readOnly]);
    database.batch(() => {
      const sql = 'REPLACE INTO offers SELECT id, ?, ?, ? FROM instances WHERE id = ?';
      database.run(sql, this.#keyOf(instance), json, JSON.stringify(digests), instance.id);
      database.keepNewest('offers', instance.id, OFFERS_KEPT);
    });
    if (json !== stored?.json) events.emit({ type: 'changed', instance: instance.id });
    return entry;
  }

  /** Frees the memory of an instance that has gone. */
  forget(id: string): void {
    this.#entries.delete(id);
  }

  #stored(instance: Instance): Stored | undefined {
    const json = declaredOffer(instance);
    if (json !== undefined) return { json };
    const sql = 'SELECT offer AS json, digests FROM offers WHERE instance = ? AND key = ?';
    return this.#deps.database.get<Stored>(sql, instance.id, this.#keyOf(instance));
  }

  #entryFor(instance: Instance, { json, digests }: Stored): CatalogEntry {
    const key = this.#keyOf(instance);
    const known = this.#entries.get(instance.id);
    if (known?.key === key && stringifyJson(known.offer) === json) return known;
    const offer = parseJson<Offer<StoredTool>>(json);
    const claims = JSON.parse(digests ?? '[]') as StoredClaim[];
    const table = new ToolTable(instance, offer.tools, new Map(claims.map(([tool, digest]) => [tool, digest])));
    const entry = { key, offer, table };
    this.#entries.set(instance.id, entry);
    return entry;
  }

  /** A server may offer other things to another account, and under other settings if its manifest fixes no list. */
  #keyOf(instance: Instance): string {
    let key = this.#keys.get(instance);
    if (key === undefined) {
      const settings = instance.plugin.toolPolicy.undeclared ? instance.saved : {};
      key = JSON.stringify([instance.package.folder, instance.prefix, settings]);
      if (!instance.package.traits.perCall) key += credentialsStamp(instance);
      this.#keys.set(instance, key);
    }
    return key;
  }
}

/** A plugin that runs once for each call has no process to ask, and its manifest lists its tools. */
function declaredOffer({ plugin, package: installed }: Instance): string | undefined {
  if (!installed.traits.perCall) return undefined;
  return JSON.stringify({ tools: plugin.tools.map(({ name }) => ({ name })) } satisfies Offer);
}
