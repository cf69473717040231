import {
  type Clock,
  deferred,
  type EndReason,
  type Launch,
  type OfferedTool,
  PlugyardError,
  type RunningPlugin,
  type Runtime,
  systemClock,
  type ToolDeclaration,
  withoutExactNumbers,
} from '@plugyard/core';
import { chooseCommands } from './command.js';
import { type FindPythonOptions, findPython } from './find-python.js';
import { onceFound } from './once-found.js';
import { resolveFileIn } from './paths.js';
import { ScriptCall } from './script-call.js';
import { selfCheck } from './self-check.js';
import { SlotSupply } from './slot-supply.js';
import { Spares } from './spares.js';
import { Turns } from './turns.js';

export interface ScriptRuntimeOptions extends FindPythonOptions {
  clock?: Clock | undefined;
}

/** Makes the runtime for `script` plugins. Its limits hold across all of them, so a host makes one. */
export function createScriptRuntime({ clock = systemClock, ...search }: ScriptRuntimeOptions): Runtime {
  const turns = new Turns();
  const spares = new Spares(clock);
  const hostPython = onceFound(() => findPython(search));
  return {
    async start(launch) {
      const entry = locateEntry(launch);
      const commands = onceFound(() => chooseCommands(launch, entry, hostPython));
      return {
        ...scriptPlugin(launch, new SlotSupply(launch, commands, spares), turns, clock),
        selfCheck: () => selfCheck(launch, entry, hostPython),
      };
    },
  };
}

function locateEntry({ plugin: { id, runtime }, packageDir }: Launch): string {
  if (runtime.kind !== 'script') throw new PlugyardError('INTERNAL', `${id} is not a script plugin.`);
  const entry = resolveFileIn(packageDir, runtime.entry);
  if (entry) return entry;
  throw new PlugyardError('FILE_MISSING', `The entry ${runtime.entry} is not a file inside the package of ${id}.`, {
    hint: 'Correct "runtime.entry" in the manifest, or install the plugin again.',
  });
}

/** A started script plugin has no process of its own, so it never crashes: only its calls do. */
function scriptPlugin(launch: Launch, slots: SlotSupply, turns: Turns, clock: Clock): RunningPlugin {
  const queue = turns.openLane();
  const calls = new Set<ScriptCall>();
  const ending = deferred<EndReason>();
  let isStopped = false;
  return {
    ended: ending.promise,
    listTools: async () => launch.plugin.tools.map(toOfferedTool),
    call(request, signal) {
      const call = new ScriptCall(launch, request, clock, signal);
      if (isStopped) void call.stop();
      calls.add(call);
      queue(() => call.run(slots).then(() => void calls.delete(call)));
      return request.exactNumbers ? call.reply : call.reply.then(withoutExactNumbers);
    },
    async stop() {
      isStopped = true;
      await Promise.all([slots.close(), ...[...calls].map((call) => call.stop())]);
      ending.resolve({ kind: 'stopped' });
    },
  };
}

function toOfferedTool({ name, label, description, inputSchema }: ToolDeclaration): OfferedTool {
  return { name, description, ...(label && { title: label }), ...(inputSchema && { inputSchema }) };
}
