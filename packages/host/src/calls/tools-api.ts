import { type Caller, copyJson, type Tool, type Tools } from '@plugyard/core';
import { needsApproval, switchTool, type ToolSwitch } from '../approvals/approvals.js';
import { type Instance, isSwitchedOn } from '../instances/instance.js';
import type { Parts } from '../parts.js';
import { Call } from './pipeline.js';
import { mayUse, noSuchTool, objectionTo, resolveTool } from './resolve-tool.js';
import type { ServedTool } from './tool-table.js';

/** Unless a caller says otherwise it is an agent, the role that can do least. */
const AGENT: Caller = { role: 'agent' };

/** A tool with the owner's choices about it. */
export interface ToolStatus extends Tool {
  /** Whether agents see it. */
  switchedOn: boolean;
  /** Whether an agent's call waits for the owner. */
  asksFirst: boolean;
}

export interface ToolsApi extends Tools {
  /** Every tool that can run, or those of one instance, the switched-off ones too. */
  overview(instance?: string): Promise<ToolStatus[]>;
  get(name: string): Promise<ToolStatus>;
  set(name: string, position: ToolSwitch): Promise<ToolStatus>;
}

export function toolsApi(parts: Parts): ToolsApi {
  const { registry, context } = parts;

  async function get(name: string): Promise<ToolStatus> {
    const found = registry.findByTool(name);
    if (!found) throw noSuchTool(name);
    return statusOf(await resolveTool({ ...found, name }, parts), found.instance);
  }

  async function collect<T>(
    instances: Instance[],
    pick: (served: ServedTool, instance: Instance) => T[],
  ): Promise<T[]> {
    const lists = await Promise.all(
      instances.map(async (instance) =>
        (await runnableTools(instance, parts)).flatMap((served) => pick(served, instance)),
      ),
    );
    return lists.flat();
  }

  return {
    call: (name, input, caller = AGENT) => new Call(parts, name, caller).make(input),
    list: async (caller = AGENT) =>
      collect(
        registry.all().filter((instance) => mayUse(caller, instance)),
        (served, instance) => (objectionTo(served, instance, caller) ? [] : [copyJson(served.tool)]),
      ),
    overview: async (id) =>
      collect(id === undefined ? registry.all() : [registry.get(id)], (served, instance) => [
        statusOf(served, instance),
      ]),
    get,
    async set(name, position) {
      switchTool(context, await get(name), position);
      return get(name);
    },
  };
}

/** An instance is started only if it has never listed its tools as it is set up now, and has not just failed to. */
async function runnableTools(instance: Instance, { configurations, toolLists, fleet }: Parts): Promise<ServedTool[]> {
  if (await configurations.obstacleOf(instance)) return [];
  if (!toolLists.get(instance) && fleet.statusOf(instance.id) !== 'restarting') await fleet.start(instance.id);
  await fleet.runOf(instance.id)?.notes.listed;
  return toolLists.get(instance)?.tools ?? [];
}

export function statusOf({ tool }: ServedTool, instance: Instance): ToolStatus {
  return {
    ...copyJson(tool),
    switchedOn: isSwitchedOn(instance, tool.localName),
    asksFirst: needsApproval(instance, tool),
  };
}
