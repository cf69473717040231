import { dirname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Launch, messageOf, type PluginProcess } from '@plugyard/core';
import { type CallFolder, makeCallFolder } from './call-folder.js';
import { type Command, type ScriptCommands, WAKE } from './command.js';
import type { Spares } from './spares.js';
import { hideSignatures } from './stderr.js';

/** The folder and process of one call. None of the plugin's code runs before `start`. */
export interface Slot {
  folder: CallFolder;
  start(): Promise<PluginProcess>;
  /** Ends an interpreter that is still waiting, and prepares for the calls to come. The folder stays. */
  release(): Promise<void>;
}

/** With two, one can be starting while the other serves a call. */
const SPARES_PER_PLUGIN = 2;

/** Gives each call of one plugin a folder and a fresh process, one that was started ahead where it can. */
export class SlotSupply {
  readonly #launch: Launch;
  readonly #commands: () => Promise<ScriptCommands>;
  readonly #spares: Spares;
  /** One for each spare that is starting, waiting or being cleared away. */
  readonly #keeping = new Set<Promise<void>>();
  #releaseCount = 0;
  #isClosed = false;

  constructor(launch: Launch, commands: () => Promise<ScriptCommands>, spares: Spares) {
    this.#launch = launch;
    this.#commands = commands;
    this.#spares = spares;
  }

  async next(): Promise<Slot> {
    const { direct, waiting } = await this.#commands();
    const spare = this.#spares.take(this);
    const folder = spare?.folder ?? makeCallFolder(this.#launch);
    return {
      folder,
      start: async () => {
        spare?.child.stdin.write(WAKE);
        return spare?.child ?? this.#spawn(direct, folder);
      },
      release: async () => {
        await spare?.child.stop(0);
        // Not after the first call: a host that makes one and closes would pay for a spare and never use it.
        if (waiting && ++this.#releaseCount > 1) this.#refill(waiting);
      },
    };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#spares.dismiss(this);
    await Promise.all(this.#keeping);
  }

  #refill(command: Command): void {
    while (this.#keeping.size < SPARES_PER_PLUGIN) {
      const keeping: Promise<void> = this.#keepSpare(command)
        .catch((error: unknown) => this.#launch.observer.log('debug', `No spare was started: ${messageOf(error)}`))
        .finally(() => this.#keeping.delete(keeping));
      this.#keeping.add(keeping);
    }
  }

  async #keepSpare(command: Command): Promise<void> {
    // Starting a process blocks for some milliseconds, so the reply that is on its way goes first.
    await setImmediate();
    if (this.#isClosed) return;
    const folder = makeCallFolder(this.#launch);
    const child = await this.#spawn(command, folder).catch(async (error: unknown) => {
      await folder.remove();
      throw error;
    });
    const kept = this.#spares.keep(this, { folder, child });
    if (this.#isClosed) this.#spares.dismiss(this);
    await kept;
  }

  #spawn({ read = [], ...command }: Command, { outputDir, cancelFile }: CallFolder): Promise<PluginProcess> {
    const { sandbox, env, observer } = this.#launch;
    return sandbox.spawn({
      ...command,
      env: { ...env, MOSAEL_PLUGIN_OUTPUT_DIR: outputDir, MOSAEL_PLUGIN_CANCEL_FILE: cancelFile },
      access: { read: [...read, dirname(cancelFile)], write: [outputDir] },
      onStderr: (line) => observer.log('debug', hideSignatures(line)),
    });
  }
}
