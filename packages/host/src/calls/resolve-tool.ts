import { type Caller, PlugyardError, untilAborted } from '@plugyard/core';
import type { Catalog } from '../catalog/catalog.js';
import { underPins } from '../catalog/pins.js';
import type { ServedTool, ToolTable } from '../catalog/tool-table.js';
import { guessHint } from '../instances/guess.js';
import type { Instance } from '../instances/instance.js';
import { isSwitchedOn } from '../instances/tool-choices.js';
import { toolName } from '../instances/tool-names.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';

/** A tool's name as the caller gave it, and the instance that it points to. */
export interface Target {
  name: string;
  instance: Instance;
  localName: string;
}

/** Starts the plugin only if its cached list has no such tool and a fresh one could. */
export async function resolveTool(
  target: Target,
  { catalog, lifecycle }: { catalog: Catalog; lifecycle: Lifecycle },
  signal?: AbortSignal,
): Promise<ServedTool> {
  const { instance, localName } = target;
  const { tools, toolPolicy } = instance.plugin;
  const cached = catalog.toolsOf(instance);
  const known = cached?.find(target.name, localName);
  if (known) return underPins(known, instance);
  const isDeclared = tools.some(({ name }) => name === localName || toolName(instance.prefix, name) === target.name);
  if (!isDeclared && !toolPolicy.undeclared) return findTool(target, cached);
  const run = await lifecycle.enter(instance.id, signal);
  await untilAborted(run.offer.pending?.settled ?? Promise.resolve(), signal).finally(() => run.leave());
  return findTool(target, run.offer.current?.table);
}

export function findTool({ name, instance, localName }: Target, table: ToolTable | undefined): ServedTool {
  const served = table?.find(name, localName);
  if (served) return underPins(served, instance);
  const others = table?.tools.map(({ tool }) => tool.localName) ?? [];
  const problem = table?.problems.find(({ tool }) => tool === localName);
  throw new PlugyardError('NOT_FOUND', problem?.message ?? `${instance.id} has no tool ${JSON.stringify(localName)}.`, {
    ...guessHint(localName, others, {
      hint: 'Check the list of its tools.',
      remedy: { action: 'list-tools', instance: instance.id },
    }),
  });
}

export function noSuchTool(name: string): PlugyardError {
  return new PlugyardError('NOT_FOUND', `No installed plugin has a tool ${JSON.stringify(name)}.`, {
    hint: 'A tool is named ID__name, with two underscores.',
    remedy: { action: 'list-tools' },
  });
}

export function mayUse(caller: Caller, instance: Instance): boolean {
  return caller.instances?.includes(instance.id) ?? true;
}

/** Why this caller may neither see nor call the tool. Listing and calling both ask here, so they cannot disagree. */
export function accessError({ tool }: ServedTool, instance: Instance, caller: Caller): PlugyardError | undefined {
  if (caller.readOnly && !tool.readOnly) {
    return new PlugyardError(
      'NOT_ALLOWED',
      `Not run: ${tool.name} is not read-only, and only read-only tools are allowed here.`,
    );
  }
  if (caller.role !== 'owner' && !isSwitchedOn(instance, tool.localName)) {
    return new PlugyardError('NOT_ALLOWED', `Not run: ${tool.name} is switched off.`, {
      hint: 'The owner can switch it on.',
      remedy: { action: 'set-tool', tool: tool.name, position: 'on' },
    });
  }
  return undefined;
}
