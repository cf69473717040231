import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ApprovalDecision,
  type JsonObject,
  type Plugin,
  PlugyardError,
  type SettingValues,
  type ToolResult,
} from '@plugyard/core';
import type { CommandResult, GrantRequest, Host, LogEntry, Outcome, PluginSummary } from '@plugyard/host';
import { loadManifest } from '@plugyard/manifest-schema';
import type { TestChat } from './chat/test-chat.js';
import type { FetchFixture, SeenRequest } from './rig/fetch-fixtures.js';
import { Rig } from './rig/rig.js';
import { mergeGrants } from './scenario/grants.js';
import { openTempHost, type TempHost, type TempHostOptions } from './temp-host.js';

export interface StartOptions extends Pick<TempHostOptions, 'env' | 'jail' | 'network'> {
  /** Settings and secrets, set before the first start. */
  settings?: SettingValues;
  /** Given before the first start. Paths are absolute, or start with `~`. */
  grants?: GrantRequest;
  /** A folder or a package of an earlier version to begin with. `update` then moves to the plugin's own. */
  from?: string;
  /** Stops an in-process plugin's `Date` and `ctx.timers` at this time, until `wait` moves them. */
  now?: Date;
  fetch?: FetchFixture[];
  signal?: AbortSignal;
}

const SETTLE_TIMEOUT_MS = 90_000;
const POLL_MS = 5;

/** Installs what `pack` would ship of `dir` in a temporary home. Rejects, leaving nothing, if it fails to start. */
export async function startPlugin(dir: string, options: StartOptions = {}): Promise<TestPlugin> {
  const { env, jail, network, settings = {}, grants = {}, from, signal } = options;
  const { plugin: manifest } = await loadManifest(dir);
  const { id } = manifest;
  const rig = new Rig(options.now);
  rig.fixtures.add(options.fetch ?? []);
  const temp = await openTempHost({ env, jail, network, ...rig.hostOptions });
  let plugin: TestPlugin | undefined;
  try {
    const { host } = temp;
    // Only the packed files are installed, so nothing works because of a file that stays with the author.
    const archive = (await temp.pack(dir, { signal })).packed.file;
    plugin = new TestPlugin({ manifest, archive, temp, rig, signal });
    if (manifest.channel) await plugin.chat();
    const first = await host.plugins.install(resolve(from ?? archive), { start: false, unconfined: true, signal });
    if (first.id !== id) throw new PlugyardError('SOURCE_INVALID', `${from} holds ${first.id}, and not ${id}.`);
    await plugin.grant(grants);
    await plugin.set(settings);
    const { problem } = await host.plugins.enable(id, { signal });
    // A test may want to see what happens before setup.
    if (problem && !['NEEDS_SETUP', 'NEEDS_SIGN_IN'].includes(problem.code)) throw PlugyardError.from(problem);
    await host.start();
    return plugin;
  } catch (error) {
    await (plugin ?? temp).close();
    throw error;
  }
}

interface TestPluginInit {
  manifest: Plugin;
  archive: string;
  temp: TempHost;
  rig: Rig;
  signal: AbortSignal | undefined;
}

/** One plugin in a host of its own, with the test as its owner. */
export class TestPlugin implements AsyncDisposable {
  readonly id: string;
  /** For whatever the methods here do not cover. */
  readonly host: Host;
  /** The plugin's log so far, with secrets masked. */
  readonly logs: LogEntry[] = [];
  /** What it has asked of `ctx.fetch` so far. */
  readonly requests: readonly SeenRequest[];
  readonly #init: TestPluginInit;
  #chat: Promise<TestChat> | undefined;

  constructor(init: TestPluginInit) {
    this.#init = init;
    this.id = init.manifest.id;
    this.host = init.temp.host;
    this.requests = init.rig.fixtures.requests;
    this.host.subscribe((event) => event.type === 'log' && this.logs.push(event.entry));
  }

  /** Calls as the owner, by the tool's name within the plugin. */
  call(tool: string, input: JsonObject = {}): Promise<ToolResult> {
    return this.host.tools.call(`${this.id}__${tool}`, input, { role: 'owner', signal: this.#init.signal });
  }

  /** Calls as an agent. `asked` says whether the owner was asked, and so gave `decision`. */
  async callAsAgent(
    tool: string,
    input: JsonObject,
    decision: ApprovalDecision,
  ): Promise<ToolResult & { asked: boolean }> {
    let asked = false;
    const ask = async (): Promise<ApprovalDecision> => {
      asked = true;
      return decision;
    };
    const { signal } = this.#init;
    const result = await this.host.tools.call(`${this.id}__${tool}`, input, {
      role: 'agent',
      approver: { ask },
      signal,
    });
    return { ...result, asked };
  }

  /** Takes the line as the owner would type it: `/todo buy milk`. */
  command(line: string): Promise<CommandResult> {
    const [, name = '', text] = /^(\S*)(.*)$/s.exec(line.trim()) ?? [];
    return this.host.commands.run(name, text, { signal: this.#init.signal });
  }

  /** The owner's chat and phone, with a scripted agent. A channel plugin carries the chat itself. */
  chat(): Promise<TestChat> {
    const { manifest, temp, rig, signal } = this.#init;
    const parts = { plugin: manifest, host: this.host, workDir: temp.workDir, clock: rig.hostClock };
    this.#chat ??= import('./chat/test-chat.js').then(({ TestChat }) => new TestChat(parts, signal));
    return this.#chat;
  }

  /** Sets settings and secrets. Empty text clears one. */
  async set(values: SettingValues): Promise<void> {
    for (const [key, value] of Object.entries(values)) await this.host.settings.set(this.id, key, value);
  }

  /** Fixtures then answer for the granted hosts too. */
  async grant(request: GrantRequest): Promise<void> {
    if (mergeGrants(request)) this.#init.rig.fixtures.grants = await this.host.plugins.grant(this.id, request);
  }

  answerFetch(...fixtures: FetchFixture[]): void {
    this.#init.rig.fixtures.add(fixtures);
  }

  /** Queues the owner's answer to the next `ctx.owner.ask`. `null` declines. */
  answerQuestion(answer: string | null): void {
    this.#init.rig.ownerAnswers.push(answer === null ? { status: 'declined' } : { status: 'answered', answer });
  }

  /** Moves from the version in `from` to the plugin's own, agreeing to whatever that asks for. */
  update(): Promise<Outcome> {
    return this.host.plugins.install(this.#init.archive, { unconfined: true, signal: this.#init.signal });
  }

  /** Turns the plugin off and on. */
  async restart(): Promise<void> {
    await this.host.plugins.disable(this.id);
    const { problem } = await this.host.plugins.enable(this.id, { signal: this.#init.signal });
    if (problem) throw PlugyardError.from(problem);
  }

  /** Moves the host's clock, and the plugin's if `now` stopped it. Resolves when the plugin's due timers have run. */
  async wait(ms: number): Promise<void> {
    await this.#init.rig.pluginTime?.advance(ms);
    this.#init.rig.hostClock.skip(ms);
  }

  /** Kills the plugin's process and skips the host's back-off. Resolves with the status that it comes to. */
  async crash(): Promise<PluginSummary['status']> {
    const { processes, hostClock } = this.#init.rig;
    const { kind } = await this.host.plugins.info(this.id);
    if (kind === 'script' || processes.size === 0) {
      throw new PlugyardError('NOT_FOUND', `${this.id} has no running process to crash.`, {
        hint: 'A server starts with its first call. A script or a remote server has none between calls.',
      });
    }
    await Promise.all([...processes].map((child) => child.stop(0)));
    if ((await this.#statusAmong('restarting', 'disabled')) === 'restarting') hostClock.skipToNextTimer();
    return this.#statusAmong('running', 'restarting', 'disabled');
  }

  async close(): Promise<void> {
    try {
      await (await this.#chat)?.close();
    } finally {
      await this.#init.temp.close();
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #statusAmong(...wanted: PluginSummary['status'][]): Promise<PluginSummary['status']> {
    const deadline = performance.now() + SETTLE_TIMEOUT_MS;
    while (performance.now() < deadline) {
      const { status } = await this.host.plugins.info(this.id);
      if (wanted.includes(status)) return status;
      await sleep(POLL_MS, undefined, { signal: this.#init.signal });
    }
    throw new PlugyardError('TIMED_OUT', `${this.id} did not come back from its crash.`);
  }
}
