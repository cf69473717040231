import { PlugyardError } from '@plugyard/core';
import { type Instance, SIGN_IN_STAMP } from './instance.js';

/** Where an instance runs that the owner has sent to the workers. */
export interface Placement {
  /** False when this host runs it after all. */
  onWorkers: boolean;
  detail: string;
}

/** Undefined unless the owner has chosen the workers. An update can add a permission that keeps the plugin on this machine. */
export function placementOf(instance: Instance, hasWorkers: boolean): Placement | undefined {
  if (!instance.remote) return undefined;
  const reason = whyLocalOnly(instance) ?? (hasWorkers ? undefined : 'no daemon with a queue is serving it');
  if (reason) return { onWorkers: false, detail: `Set to run on workers, but it runs here: ${reason}.` };
  return { onWorkers: true, detail: 'Its tools run on the workers.' };
}

export function checkFitsWorkers(instance: Instance): void {
  const reason = whyLocalOnly(instance);
  if (!reason) return;
  throw new PlugyardError(
    'NOT_ALLOWED',
    `${instance.id} cannot run on workers: ${reason}.`,
    instance.remote
      ? { hint: 'Bring it back to this machine first.', remedy: { action: 'run-locally', instance: instance.id } }
      : { hint: 'Workers run script and MCP plugins that need nothing of this machine.' },
  );
}

function whyLocalOnly({ plugin, grants, package: installed, sealed }: Instance): string | undefined {
  const { desktop, askOwner, useModels } = plugin.permissions;
  const folder = grants.find(({ kind }) => kind === 'read' || kind === 'write');
  if (plugin.channel) return 'a channel keeps one connection to its chat, and the daemon holds that';
  if (installed.traits.resident) return 'an in-process plugin keeps its timers and its state in the host';
  if (sealed.has(SIGN_IN_STAMP)) return 'it is signed in, and its tokens stay on this machine';
  if (desktop) return "it uses this machine's desktop";
  if (grants.some(({ kind }) => kind === 'sampling')) return "it may use a client's model, which a worker cannot reach";
  if (askOwner || useModels) return "it asks the owner or the host's models, which a worker cannot reach";
  return folder && `the folder ${folder.target} is granted to it, and that is on this machine`;
}
