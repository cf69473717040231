import {
  type Plugin,
  PlugyardError,
  type RpcPeer,
  type Scope,
  type SentCall,
  type SettingValues,
} from '@plugyard/core';
import { resolveValues } from '@plugyard/settings-migrate';
import type { Configuration } from '../instances/configuration.js';
import type { Registry } from '../instances/registry.js';
import type { ReportError } from '../log/events.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { Home } from '../store/home.js';
import { openRecords } from '../store/records.js';
import { removeFolder } from '../store/remove-folder.js';
import type { Workspace } from '../store/workspace.js';
import { Backlog } from './backlog.js';
import { BufferedPeer } from './buffered-peer.js';

/** One start of a channel plugin. Its tools are not here: they stay behind the pipeline. */
export interface ChannelRun {
  instance: string;
  type: NonNullable<Plugin['channel']>['type'];
  /** The manifest's tools, by their names within the plugin. */
  declaredTools: string[];
  /**
   * A chat message that no handler takes is stored, and handed to the next that listens, in whichever process.
   * The messages of calls wait until `listen` is called.
   */
  peer: RpcPeer;
  /** As they are now. Those that decide who may talk change without a restart. */
  settings(): SettingValues;
  /** The plugin's own folders, where its attachments must lie. */
  folders: string[];
  /** The plugin can read this folder and cannot write to it. It goes when the run ends. */
  outboxDir: string;
  /** Tells `listener` of each call of the plugin's tools, from any caller, starting with those in flight. */
  watchCalls(listener: (call: SentCall) => void): void;
}

interface Deps {
  database: Database;
  workspace: Workspace;
  home: Home;
  registry: Registry;
  secrets: Secrets;
  report: ReportError;
}

/** Keeps each channel to one process, and hands its runs to the program that answers it. */
export class Channels {
  readonly #deps: Deps;
  readonly #runs = new Set<ChannelRun>();
  #onRun: ((run: ChannelRun) => void) | undefined;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  serve(onRun: (run: ChannelRun) => void): void {
    if (this.#onRun) throw new PlugyardError('ALREADY_EXISTS', "This host's channels are served already.");
    this.#onRun = onRun;
    for (const run of this.#runs) onRun(run);
  }

  /** Reserves the channel until `scope` closes. Call `open` once the plugin has started, and report calls to its result. */
  async claim(
    config: Configuration,
    type: ChannelRun['type'],
    scope: Scope,
  ): Promise<{ outboxDir: string; open(peer: RpcPeer): (call: SentCall) => void }> {
    const { database, workspace, home, secrets, report } = this.#deps;
    const { id, plugin, package: installed } = config.instance;
    const outboxDir = workspace.makeFolder('outbox');
    scope.defer(() => removeFolder(outboxDir));
    // The transaction makes the check and the hold atomic across processes.
    database.batch(() => {
      if (workspace.isHeld(`channel-${id}`)) throw runsElsewhere(id);
      scope.defer(workspace.hold(`channel-${id}`));
    });
    const backlog = new Backlog(openRecords(database, `kept:${id}`), await secrets.unlock(), report);
    const { data, cache } = home.foldersOf(id);
    const open = (peer: RpcPeer): ((call: SentCall) => void) => {
      const inFlight = new Set<SentCall>();
      const listeners: ((call: SentCall) => void)[] = [];
      const run: ChannelRun = {
        instance: id,
        type,
        declaredTools: plugin.tools.map(({ name }) => name),
        peer: new BufferedPeer(peer, config.masks.message, backlog, () => this.#onRun !== undefined),
        settings: () => this.#settingsNow(config),
        folders: [data, cache, installed.dir],
        outboxDir,
        watchCalls(listener) {
          listeners.push(listener);
          for (const call of inFlight) listener(call);
        },
      };
      this.#runs.add(run);
      void peer.closed.then(() => this.#runs.delete(run));
      this.#onRun?.(run);
      return (call) => {
        inFlight.add(call);
        void call.result.then(() => inFlight.delete(call));
        for (const listener of listeners) listener(call);
      };
    };
    return { outboxDir, open };
  }

  #settingsNow({ instance, settings }: Configuration): SettingValues {
    const current = this.#deps.registry.find(instance.id);
    return current ? resolveValues(current.plugin.settings, current.saved) : { ...settings };
  }
}

function runsElsewhere(id: string): PlugyardError {
  return new PlugyardError('BUSY', `The channel ${id} is running in another Plugyard process.`, {
    hint: 'An account has one session, so a channel runs only once. Use that process, or wait until it has ended.',
  });
}
