import { type Caller, copyJson, type Tools } from '@plugyard/core';
import type { ToolLists } from '../catalog/tool-lists.js';
import { type ToolStatus, toolStatusOf } from '../catalog/tool-status.js';
import type { ServedTool } from '../catalog/tool-table.js';
import type { Configurations } from '../instances/configuration.js';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import { switchTool, type ToolSwitch } from '../instances/tool-choices.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';
import type { CallTool } from './pipeline.js';
import { accessError, mayUse, noSuchTool, resolveTool } from './resolve-tool.js';

/** Unless a caller says otherwise it is an agent, the role that can do least. */
const AGENT: Caller = { role: 'agent' };

export interface ToolsApi extends Tools {
  /** Every tool that can run, or those of one instance, the switched-off ones too. */
  overview(instance?: string): Promise<ToolStatus[]>;
  get(name: string): Promise<ToolStatus>;
  set(name: string, position: ToolSwitch): Promise<ToolStatus>;
}

interface Deps {
  database: Database;
  events: Events;
  registry: Registry;
  configurations: Configurations;
  toolLists: ToolLists;
  lifecycle: Lifecycle;
  callTool: CallTool;
}

export function toolsApi(deps: Deps): ToolsApi {
  const { registry, callTool } = deps;

  async function get(name: string): Promise<ToolStatus> {
    const found = registry.findByTool(name);
    if (!found) throw noSuchTool(name);
    return toolStatusOf(await resolveTool({ ...found, name }, deps), found.instance);
  }

  async function collect<T>(
    instances: Instance[],
    pick: (served: ServedTool, instance: Instance) => T[],
  ): Promise<T[]> {
    const lists = await Promise.all(
      instances.map(async (instance) =>
        (await runnableTools(instance, deps)).flatMap((served) => pick(served, instance)),
      ),
    );
    return lists.flat();
  }

  return {
    call: (name, input, caller = AGENT) => callTool(name, input, caller),
    list: async (caller = AGENT) =>
      collect(
        registry.all().filter((instance) => mayUse(caller, instance)),
        (served, instance) => (accessError(served, instance, caller) ? [] : [copyJson(served.tool)]),
      ),
    overview: async (id) =>
      collect(id === undefined ? registry.all() : [registry.get(id)], (served, instance) => [
        toolStatusOf(served, instance),
      ]),
    get,
    async set(name, position) {
      switchTool(deps, await get(name), position);
      return get(name);
    },
  };
}

/** An instance is started only if it has never listed its tools as it is set up now, and has not just failed to. */
async function runnableTools(
  instance: Instance,
  { configurations, toolLists, lifecycle }: Deps,
): Promise<ServedTool[]> {
  if (await configurations.blockerOf(instance)) return [];
  if (!toolLists.get(instance) && lifecycle.statusOf(instance.id) !== 'restarting') await lifecycle.start(instance.id);
  await lifecycle.runOf(instance.id)?.tools.settled;
  return toolLists.get(instance)?.tools ?? [];
}
