import { resolve } from 'node:path';
import type { PluginProcess, ProcessSpec } from '@plugyard/core';
import { requireProgram } from '../find-program.js';
import { JailNetwork } from '../network/jail-network.js';
import { DataLimit } from './data-limit.js';
import { type JailedProcess, launchJailed } from './launch.js';
import { enforceMemoryLimit } from './memory.js';
import { type Mount, mountAt, showsHost } from './mounts.js';
import type { JailConfig } from './options.js';
import { trace } from './paths.js';
import { Shims } from './shims.js';
import { ProcessLimit } from './process-limit.js';
import { findJailTools, type JailTools } from './tools.js';
import { planView } from './view.js';

const WATCH_INTERVAL_MS = 200;

/** The confinement of one plugin. Each process gets files and pids of its own, and all share one network. */
export class Jail {
  /** That of the latest process. Absent before the first, and on the host's own network. */
  network: JailNetwork | undefined;
  readonly #config: JailConfig;
  readonly #running = new Set<JailedProcess>();
  readonly #shims: Shims;
  readonly #processLimit: ProcessLimit;
  readonly #dataLimit: DataLimit | undefined;
  #tools: JailTools | undefined;
  #latestMounts: readonly Mount[] = [];
  #watch: NodeJS.Timeout | undefined;

  constructor(config: JailConfig) {
    this.#config = config;
    this.#shims = new Shims(config.hostEnv ?? {});
    this.#processLimit = new ProcessLimit(config.processLimit ?? Infinity);
    this.#dataLimit = config.data && new DataLimit(config.data);
  }

  async spawn(given: ProcessSpec): Promise<PluginProcess> {
    this.#tools ??= findJailTools(this.#config.searchPath);
    const spec = await this.#shims.bypass(given);
    const program = requireProgram(spec.command, spec.env);
    await this.#dataLimit?.requireRoom();
    const network = this.#openNetwork(this.#tools);
    const ready = network?.prepareFor(spec);
    ready?.catch(() => {});
    const view = planView(this.#config, spec, program);
    this.#latestMounts = view.mounts;
    const namespace = await (this.#config.opensEgressLate ? network?.namespace : ready);
    const bwrap = namespace?.enter(this.#tools.bwrap) ?? ([this.#tools.bwrap] as const);
    const jailed = await launchJailed({ bwrap, program, spec, view });
    this.#watchUntilExit(jailed);
    await ready?.catch(async (error: unknown) => {
      await jailed.process.stop(0);
      throw error;
    });
    return jailed.process;
  }

  accessTo(path: string): 'none' | 'read' | 'write' {
    const mount = mountAt(this.#latestMounts, trace(path)?.real ?? resolve(path));
    return showsHost(mount) ? mount.kind : 'none';
  }

  /** Call it once the processes have ended. */
  async close(): Promise<void> {
    this.#reportRefusedConnection();
    this.#dataLimit?.close();
    await this.network?.close();
  }

  #reportRefusedConnection(): void {
    if (this.network?.takeRefusedConnection()) this.#config.onRefusedConnection?.();
  }

  /** Undefined for the host's own. */
  #openNetwork(tools: JailTools): JailNetwork | undefined {
    const { network: policy, onPort } = this.#config;
    if (policy === 'host') return undefined;
    if (!this.network?.isOpen) this.network = new JailNetwork({ tools, policy, onPort });
    return this.network;
  }

  #watchUntilExit(jailed: JailedProcess): void {
    this.#running.add(jailed);
    this.#watch ??= setInterval(() => {
      this.#processLimit.poll([...this.#running]);
      this.#dataLimit?.poll(this.#running);
      enforceMemoryLimit([...this.#running], this.#config.memoryLimitMb);
      this.network?.publishPorts();
      this.#reportRefusedConnection();
      // The poll after the last exit unpublishes that process's ports.
      if (this.#running.size > 0) return;
      clearInterval(this.#watch);
      this.#watch = undefined;
    }, WATCH_INTERVAL_MS).unref();
    void jailed.process.exited.then(() => this.#running.delete(jailed));
  }
}
