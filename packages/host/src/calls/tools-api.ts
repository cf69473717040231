import {
  type Caller,
  copyJson,
  parseTool,
  type SerializedTool,
  sharedTool,
  type Tool,
  type Tools,
} from '@plugyard/core';
import type { ToolIndex } from '@plugyard/tool-search';
import type { Catalog } from '../catalog/catalog.js';
import { underPins } from '../catalog/pins.js';
import { type ToolStatus, toolStatusOf } from '../catalog/tool-status.js';
import type { ServedTool } from '../catalog/tool-table.js';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import { setToolTimeout, switchTools, type ToolSwitch } from '../instances/tool-choices.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Listing } from '../lifecycle/listing.js';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';
import type { CallTool } from './pipeline.js';
import { accessError, mayUse, noSuchTool, resolveTool } from './resolve-tool.js';
import { toolsMatching } from './tool-patterns.js';

/** Unless a caller says otherwise it is an agent, the role that can do least. */
const AGENT: Caller = { role: 'agent' };

export interface ToolsApi extends Tools {
  /** The tools of `list`, for a gateway. They are not copied: each is the same object until it changes, and is read-only. */
  listSerialized(caller?: Caller): Promise<SerializedTool[]>;
  /** The tools of `list` that match some keywords, best first. By default at most 10. */
  search(text: string, options?: { limit?: number }, caller?: Caller): Promise<Tool[]>;
  /** Every tool that can run, or those of one instance, the switched-off ones too. It waits for an instance that is named. */
  overview(instance?: string): Promise<ToolStatus[]>;
  get(name: string): Promise<ToolStatus>;
  set(name: string, position: ToolSwitch): Promise<ToolStatus>;
  /** Sets all of an instance's tools, or those whose names match a pattern, in which `*` stands for any text. */
  setMatching(idOrPattern: string, position: ToolSwitch): Promise<ToolStatus[]>;
  /** How long its calls may go without an answer or progress. Without `seconds`, its plugin's limit applies again. */
  setTimeout(name: string, seconds?: number): Promise<ToolStatus>;
}

interface Deps {
  database: Database;
  events: Events;
  registry: Registry;
  catalog: Catalog;
  lifecycle: Lifecycle;
  listing: Listing;
  callTool: CallTool;
}

/** With `waitsForNamed`, a listing that names its instances waits until they have started, as a workflow must. */
export function toolsApi(deps: Deps, { waitsForNamed = false } = {}): ToolsApi {
  const { registry, listing, callTool } = deps;

  async function get(name: string): Promise<ToolStatus> {
    const found = registry.findByTool(name);
    if (!found) throw noSuchTool(name);
    return toolStatusOf(await resolveTool({ ...found, name }, deps), found.instance);
  }

  async function collect<T>(
    instances: Instance[],
    waits: boolean,
    pick: (served: ServedTool, instance: Instance) => T[],
  ): Promise<T[]> {
    const lists = await Promise.all(
      instances.map(async (instance) => {
        const entry = await listing.read(instance, { waits });
        return entry?.table.tools.flatMap((served) => pick(underPins(served, instance), instance)) ?? [];
      }),
    );
    return lists.flat();
  }

  const listSerialized = (caller = AGENT): Promise<SerializedTool[]> =>
    collect(
      registry.all().filter((instance) => mayUse(caller, instance)),
      waitsForNamed && caller.instances !== undefined,
      (served, instance) => (accessError(served, instance, caller) ? [] : [served.tool]),
    );
  let index: ToolIndex | undefined;

  return {
    call: (name, input, caller = AGENT) => callTool(name, input, caller),
    list: async (caller) => (await listSerialized(caller)).map(parseTool),
    listSerialized,
    async search(text, { limit } = {}, caller = AGENT) {
      const [{ ToolIndex }, tools] = await Promise.all([import('@plugyard/tool-search'), listSerialized(caller)]);
      index ??= new ToolIndex();
      return copyJson(index.search(tools.map(sharedTool), text, limit));
    },
    overview: async (id) =>
      collect(id === undefined ? registry.all() : [registry.get(id)], id !== undefined, (served, instance) => [
        toolStatusOf(served, instance),
      ]),
    get,
    async setTimeout(name, seconds) {
      setToolTimeout(deps, await get(name), seconds);
      return get(name);
    },
    async set(name, position) {
      switchTools(deps, [await get(name)], position);
      return get(name);
    },
    async setMatching(idOrPattern, position) {
      const matching = await toolsMatching(deps, idOrPattern);
      const tools = matching.map(({ tool }) => tool);
      switchTools(deps, tools, position);
      return matching.map((served) => toolStatusOf(served, registry.get(served.tool.instance)));
    },
  };
}
