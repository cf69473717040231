import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import {
  type ErrorInfo,
  type FolderAccess,
  isInside,
  type Launch,
  PlugyardError,
  type RunningPlugin,
  type RunObserver,
  type Runtime,
  Scope,
  toErrorInfo,
} from '@plugyard/core';
import { checkCompatibility, verifyFiles } from '@plugyard/manifest-schema/checks';
import type { JailOptions, ProcessSandbox } from '@plugyard/process-sandbox';
import {
  type AddressPolicy,
  type AddressRules,
  createAddressPolicy,
  createGuardedFetch,
} from '@plugyard/sandboxed-fetch';
import type { ToolLists } from '../calls/tool-lists.js';
import type { Context } from '../context.js';
import { placementOf } from '../remote/placement.js';
import { assignmentOf } from '../remote/port.js';
import type { Configuration } from '../settings/configuration.js';
import { removeFolder } from '../store/remove-folder.js';
import type { Channels } from './channels.js';
import type { Confinement } from './confinement.js';
import { type Denial, fileDenial, networkDenial, socketDenial, withDenial } from './denials.js';
import { environmentFor } from './environment.js';
import { grantsOf } from './instance.js';
import { allowsNothing, contextFetchRules, socketRules } from './network-rules.js';
import type { PluginLog } from './plugin-log.js';
import { Run, type RunNotes } from './run.js';
import { RunLog } from './run-log.js';
import type { Runtimes } from './runtimes.js';

export interface LaunchPorts {
  context: Context;
  confinement: Confinement;
  channels: Channels;
  runtimes: Runtimes;
  log: Pick<PluginLog, 'add' | 'addRefusal'>;
  toolLists: ToolLists;
  onFault: (config: Configuration, error: ErrorInfo) => void;
}

/** Starts an instance as configured, and learns its tools. Rejects with a masked error, leaving nothing behind. */
export function launch(config: Configuration, ports: LaunchPorts, signal: AbortSignal): Promise<Run> {
  return new Launcher(config, ports).start(signal);
}

class Launcher {
  readonly #config: Configuration;
  readonly #ports: LaunchPorts;
  readonly #access: FolderAccess;
  readonly #log: RunLog;
  readonly #scope = new Scope();
  readonly #stopping = new AbortController();
  readonly #notes: RunNotes = { ports: new Map(), listed: Promise.resolve() };
  #plugin: RunningPlugin | undefined;
  #isOffline = false;
  /** What confines the plugin's code, if anything does. */
  #walls: ProcessSandbox | 'flags' | undefined;
  #isRelistDue = false;

  constructor(config: Configuration, ports: LaunchPorts) {
    const { instance } = config;
    this.#config = config;
    this.#ports = ports;
    this.#log = new RunLog(config, ports.log);
    this.#access = {
      read: [instance.package.dir, ...grantsOf(instance, 'read')],
      write: [ports.context.home.data(instance.id), ...grantsOf(instance, 'write')],
    };
  }

  async start(signal: AbortSignal): Promise<Run> {
    const config = this.#config;
    const { instance } = config;
    const { context, runtimes, toolLists } = this.#ports;
    const release = (): Promise<void> => {
      this.#stopping.abort();
      return this.#scope.close().catch(context.report);
    };
    try {
      this.#scope.defer(context.workspace.hold(instance.package.folder));
      checkCompatibility(instance.plugin.requires);
      const remote = this.#remoteRuntime();
      const [runtime] = await Promise.all([
        remote ?? runtimes[instance.plugin.runtime.kind](),
        verifyFiles(instance.plugin, instance.package.dir),
      ]);
      const channel =
        instance.plugin.channel && this.#ports.channels.claim(config, instance.plugin.channel.type, this.#scope);
      if (channel) this.#access.read = [...this.#access.read, channel.outboxDir];
      const { given, policy } = await this.#prepare();
      // The walls that it meets are the worker's, which explains its own refusals.
      if (remote) this.#walls = undefined;
      const plugin = await runtime.start(context.options.adaptLaunch?.(given) ?? given, signal);
      this.#scope.defer(() => plugin.stop());
      this.#plugin = plugin;
      if (plugin.peer) this.#notes.onCall = channel?.open(plugin.peer);
      this.#notes.tools = toolLists.remember(instance, config.masks.data.json(await plugin.listTools(signal)));
      return new Run({ config, plugin, notes: this.#notes, log: this.#log, policy, explain: this.#explain, release });
    } catch (error) {
      await release();
      throw PlugyardError.from(config.masks.message.json(this.#explain(toErrorInfo(error, 'START_FAILED'), undefined)));
    }
  }

  #remoteRuntime(): Runtime | undefined {
    const { context } = this.#ports;
    if (!placementOf(this.#config.instance, context)?.onWorkers) return undefined;
    return context.options.remote?.(assignmentOf(this.#config, context.locale), (denial) => this.#record(denial));
  }

  async #prepare(): Promise<{ given: Launch; policy: AddressPolicy }> {
    const config = this.#config;
    const { instance, settings, secrets } = config;
    const { plugin } = instance;
    const { context, confinement } = this.#ports;
    const dataDir = context.home.data(instance.id);
    mkdirSync(dataDir, { recursive: true });
    const scratchDir = context.workspace.makeFolder('run');
    this.#scope.defer(() => removeFolder(scratchDir));

    const env = environmentFor(config, context);
    const server =
      plugin.runtime.kind === 'mcp-http'
        ? (await import('@plugyard/mcp-supervisor')).serverAddress(plugin, env)
        : undefined;
    const rules = socketRules(config, server);
    const policy = this.#policy(rules, 'socket');
    const guarded = createGuardedFetch(server ? policy : this.#policy(contextFetchRules(config), 'ctx.fetch'));
    this.#scope.defer(guarded.close);

    const isJailed = await confinement.isJailed(instance);
    this.#isOffline = isJailed && allowsNothing(rules);
    const sandbox = await confinement.createSandbox({
      access: this.#access,
      stateDir: context.home.sandbox,
      memoryLimitMb: config.memoryLimitMb,
      jail: isJailed ? this.#jail(policy) : undefined,
    });
    this.#scope.defer(() => sandbox.close());
    const isThread = await confinement.runsInThread(instance.package);
    if (isJailed && !isThread && !server) this.#walls = sandbox;
    else if (plugin.runtime.kind === 'module') this.#walls = 'flags';

    const given: Launch = {
      plugin,
      packageDir: instance.package.dir,
      dataDir,
      scratchDir,
      locale: context.locale,
      settings,
      secrets,
      env,
      isolation: isThread ? 'thread' : 'process',
      sandbox,
      fetch: guarded.fetch,
      services: context.options.services,
      observer: this.#observer(),
    };
    return { given, policy };
  }

  #jail(policy: AddressPolicy): JailOptions {
    const { instance } = this.#config;
    const { home, env, events } = this.#ports.context;
    const homeDir = home.cache(instance.id);
    mkdirSync(homeDir, { recursive: true });
    const guardedNetwork = this.#isOffline ? undefined : policy;
    return {
      network: grantsOf(instance, 'host-network').length > 0 ? 'host' : guardedNetwork,
      searchPath: env.PATH,
      hidden: [this.#ownerHome, home.root],
      homeDir,
      desktop: instance.plugin.permissions.desktop,
      onPort: (port) => {
        if (port.published || port.problem) this.#notes.ports.set(port.port, port);
        else this.#notes.ports.delete(port.port);
        events.emit({ type: 'changed', instance: instance.id });
      },
    };
  }

  #policy(rules: AddressRules, via: 'ctx.fetch' | 'socket'): AddressPolicy {
    return createAddressPolicy(rules, {
      ...this.#ports.context.options.network,
      onRefusal: (refusal) => {
        this.#notes.denial = this.#record(networkDenial(this.#config.instance, refusal, via));
      },
    });
  }

  readonly #explain: Run['explain'] = (error, before) => {
    if (error.code === 'SANDBOX_UNAVAILABLE') {
      const hint = `${error.hint ?? ''} Or let it run with no jail.`.trim();
      return { ...error, hint, remedy: { action: 'enable', instance: this.#config.instance.id, unconfined: true } };
    }
    if (error.code === 'CANCELLED' || error.code === 'PLUGIN_STOPPED') return error;
    if (this.#notes.denial !== before) return withDenial(error, this.#notes.denial);
    const denial = this.#diagnose(error.message);
    return withDenial(error, denial && this.#record(denial));
  };

  /** Only a wall that is really there is blamed: a remote server's missing file is no refusal of ours. */
  #diagnose(errorText: string): Denial | undefined {
    const walls = this.#walls;
    if (!walls) return undefined;
    const { instance } = this.#config;
    const isWithin = (folders: readonly string[], path: string): boolean =>
      folders.some((folder) => isInside(path, folder));
    const file = fileDenial(instance, errorText, {
      accessTo: (path) => {
        if (isWithin(this.#access.write, path)) return 'write';
        if (isWithin(this.#access.read, path)) return 'read';
        // In its jail a module is under Node's flags too, and those show it none of the system.
        return walls === 'flags' || instance.plugin.runtime.kind === 'module' ? 'none' : walls.accessTo(path);
      },
      privateFolders: ['/tmp', this.#ownerHome],
      plugyardHome: this.#ports.context.home.root,
    });
    if (file || walls === 'flags' || grantsOf(instance, 'host-network').length > 0) return file;
    return socketDenial(instance, errorText, {
      isOffline: this.#isOffline,
      hostBehind: (address) => walls.hostBehind(address),
    });
  }

  get #ownerHome(): string {
    return this.#ports.context.env.HOME ?? homedir();
  }

  #record(denial: Denial): Denial {
    const { instance, masks } = this.#config;
    const masked = masks.message.json(denial);
    const [message, hint] = [masks.log.text(denial.message), masks.log.text(denial.hint)];
    this.#ports.log.addRefusal(instance.id, { ...masked, message, hint });
    return masked;
  }

  #observer(): RunObserver {
    const { instance, masks } = this.#config;
    const { context, onFault } = this.#ports;
    return {
      log: (level, message, data) => this.#log.add(level, data ? `${message} ${JSON.stringify(data)}` : message),
      lint: (found) => {
        this.#log.add('warn', found.message);
        context.events.emit({ type: 'finding', instance: instance.id, finding: masks.message.json(found) });
      },
      fault: (error) => onFault(this.#config, masks.message.json(error)),
      changed: () => this.#relist(),
    };
  }

  /** However many changes are announced, at most one listing runs and one waits. */
  #relist(): void {
    const { instance, masks } = this.#config;
    const { signal } = this.#stopping;
    const plugin = this.#plugin;
    if (!plugin || this.#isRelistDue) return;
    this.#isRelistDue = true;
    this.#notes.listed = this.#notes.listed.then(async () => {
      this.#isRelistDue = false;
      try {
        const offered = await plugin.listTools(signal);
        // A plugin that is stopping takes its tools back, and the cache must keep them.
        if (!signal.aborted) this.#notes.tools = this.#ports.toolLists.remember(instance, masks.data.json(offered));
      } catch (error) {
        if (!signal.aborted) this.#log.add('warn', toErrorInfo(error).message);
      }
    });
  }
}
