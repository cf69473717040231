import { join } from 'node:path';
import { type ErrorInfo, type LogLevel, PlugyardError } from '@plugyard/core';
import { loadManifest } from '@plugyard/manifest-schema';
import { openContext } from '../context.js';
import type { Denial } from '../instances/denials.js';
import { NO_FAILURES } from '../instances/failure-budget.js';
import type { Instance } from '../instances/instance.js';
import { launch } from '../instances/launcher.js';
import type { Run } from '../instances/run.js';
import { createRuntimes } from '../instances/runtimes.js';
import type { HostOptions } from '../options.js';
import { createParts } from '../parts.js';
import type { Configuration } from '../settings/configuration.js';
import { Masks } from '../settings/masks.js';
import type { Workspace } from '../store/workspace.js';
import type { Assignment } from './port.js';

/** What a run has to tell the host that assigned it, with secrets masked. */
export type RunNote =
  | { kind: 'log'; level: LogLevel; message: string }
  | { kind: 'refusal'; denial: Denial }
  | { kind: 'fault'; error: ErrorInfo };

/** The host's launch code without a pipeline, for calls that have passed the pipeline of another host. */
export interface Runner {
  /** A package must lie here, in a folder that is named by its digest, before it is started. */
  packagesDir: string;
  workspace: Pick<Workspace, 'makeFolder' | 'hold' | 'isHeld'>;
  start(assignment: Assignment, onNote: (note: RunNote) => void, signal: AbortSignal): Promise<Run>;
  /** Stop the runs first. */
  close(): Promise<void>;
}

/** Rejects where there is no jail: an owner's consent to do without one is for the machine that it was given on. */
export async function openRunner(options: Pick<HostOptions, 'home' | 'env' | 'jail'>): Promise<Runner> {
  const context = openContext(options);
  const parts = createParts(context);
  const runtimes = createRuntimes(context);
  const close = async (): Promise<void> => {
    await context.workspace.close();
    context.database.close();
  };
  const jail = await parts.confinement.jailStatus();
  if (!jail.available) {
    await close();
    throw new PlugyardError('SANDBOX_UNAVAILABLE', `A worker needs the jail. ${jail.cause}`, { hint: jail.cure });
  }
  return {
    packagesDir: context.home.packages,
    workspace: context.workspace,
    async start(assignment, onNote, signal) {
      const config = await configure(assignment, join(context.home.packages, assignment.digest));
      return launch(
        config,
        {
          ...parts,
          context: { ...context, locale: assignment.locale },
          runtimes,
          log: {
            add: (_, level, message) => onNote({ kind: 'log', level, message }),
            addRefusal: (_, denial) => onNote({ kind: 'refusal', denial }),
          },
          onFault: (_, error) => onNote({ kind: 'fault', error }),
        },
        signal,
      );
    },
    close,
  };
}

/** The manifest is read here, since it may name another program for this machine's platform. */
async function configure(assignment: Assignment, dir: string): Promise<Configuration> {
  const { instance: id, digest, locale, grants, ...values } = assignment;
  const { plugin } = await loadManifest(dir, { locale });
  const origin = { kind: 'url', ref: digest, verified: true } as const;
  const instance: Instance = {
    id,
    prefix: id,
    package: { folder: digest, dir, plugin, digest, origin, installedAt: Date.now() },
    plugin,
    unconfined: undefined,
    remote: false,
    disabled: undefined,
    failures: NO_FAILURES,
    saved: values.settings,
    grants,
    toolChoices: new Map(),
  };
  const hidden = Object.entries(values.secrets).filter(([name]) => !values.unmasked.includes(name));
  const masks = new Masks(hidden.map(([name, value]) => ({ name, value })));
  return { ...values, instance, masks, jailModules: true, obstacle: undefined, fingerprint: digest };
}
