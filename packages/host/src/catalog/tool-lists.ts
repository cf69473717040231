import { type OfferedTool, parseJson, stringifyJson } from '@plugyard/core';
import type { Instance } from '../instances/instance.js';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';
import { ToolTable } from './tool-table.js';

/** For each instance: enough for the version that serves, one that is being tried, and the one to roll back to. */
const LISTS_KEPT = 3;

interface Deps {
  database: Database;
  events: Events;
}

/** What each instance offered when it last ran, so that listing and checking a call start nothing. */
export class ToolLists {
  readonly #deps: Deps;
  /** The table last used for each instance, which holds its compiled input checks. */
  readonly #tables = new Map<string, { listKey: string; json: string; table: ToolTable }>();
  readonly #listKeys = new WeakMap<Instance, string>();

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** Undefined until the instance has run as it is configured now. */
  get(instance: Instance): ToolTable | undefined {
    const known = this.#tables.get(instance.id);
    if (known?.listKey === this.#listKey(instance)) return known.table;
    const json = this.#stored(instance);
    return json === undefined ? undefined : this.#tableFor(instance, json);
  }

  remember(instance: Instance, offered: readonly OfferedTool[]): ToolTable {
    const { database, events } = this.#deps;
    const json = declaredList(instance) ?? stringifyJson(offered);
    if (json !== this.#stored(instance)) {
      database.batch(() => {
        database.run(
          'REPLACE INTO tool_lists SELECT id, ?, ? FROM instances WHERE id = ?',
          this.#listKey(instance),
          json,
          instance.id,
        );
        database.keepNewest('tool_lists', instance.id, LISTS_KEPT);
      });
      events.emit({ type: 'changed', instance: instance.id });
    }
    return this.#tableFor(instance, json);
  }

  #stored(instance: Instance): string | undefined {
    const sql = 'SELECT tools FROM tool_lists WHERE instance = ? AND list_key = ?';
    return (
      declaredList(instance) ??
      this.#deps.database.get<{ tools: string }>(sql, instance.id, this.#listKey(instance))?.tools
    );
  }

  #tableFor(instance: Instance, json: string): ToolTable {
    const listKey = this.#listKey(instance);
    const known = this.#tables.get(instance.id);
    if (known?.listKey === listKey && known.json === json) return known.table;
    const table = new ToolTable(instance, parseJson<OfferedTool[]>(json));
    this.#tables.set(instance.id, { listKey, json, table });
    return table;
  }

  /** A server that the manifest does not hold to a list may offer other tools under other settings. */
  #listKey(instance: Instance): string {
    let listKey = this.#listKeys.get(instance);
    if (listKey === undefined) {
      const settings = instance.plugin.toolPolicy.undeclared ? instance.saved : {};
      listKey = JSON.stringify([instance.package.folder, instance.prefix, settings]);
      this.#listKeys.set(instance, listKey);
    }
    return listKey;
  }
}

/** A plugin that runs once for each call has no process to ask, and its manifest lists its tools. */
function declaredList({ plugin, package: installed }: Instance): string | undefined {
  return installed.traits.perCall ? JSON.stringify(plugin.tools.map(({ name }) => ({ name }))) : undefined;
}
