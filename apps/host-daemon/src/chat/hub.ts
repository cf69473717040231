import type { ModelAgent } from '@plugyard/agent';
import type { Commands } from '@plugyard/channel-bridge';
import { type Clock, lazy, systemClock } from '@plugyard/core';
import type { Command, Host } from '@plugyard/host';
import type { Logger } from 'pino';
import { type ApprovalQueue, named } from '../approval-queue.js';
import { hintWithCommand, toolsWithCommands } from '../remedies.js';
import { agentFor } from './agents.js';
import type { ChannelEvent, ChatEvent } from './api.js';
import { Channels } from './channels.js';
import { chatCommands } from './commands.js';
import { Linking } from './linking.js';
import { Owner } from './owner.js';
import { TERMINAL, Terminal } from './terminal.js';
import { withCallTools } from './voice.js';

export interface HubParts {
  host: Host;
  approvals: ApprovalQueue;
  log: Logger;
  emit(event: ChannelEvent): void;
  clock: Clock | undefined;
}

/** Ties the chats together: the channels, the terminal, the agent behind them and the commands that they share. */
export class ChatHub {
  readonly parts: HubParts;
  readonly clock: Clock;
  readonly channels: Channels = new Channels(this);
  readonly linking: Linking = new Linking(this);
  readonly terminal: Terminal = new Terminal(this);
  readonly owner: Owner = new Owner(this);
  readonly commands: Commands = chatCommands(this);
  /** What the host gives only by promise, kept for those who need it at once. */
  known: { pluginCommands: Command[]; timeZone: string } = { pluginCommands: [], timeZone: 'UTC' };
  readonly #unsubscribe: () => void;

  private constructor(parts: HubParts) {
    this.parts = parts;
    this.clock = parts.clock ?? systemClock;
    this.#unsubscribe = parts.host.subscribe(() => this.inBackground(this.refresh()), ['changed']);
    parts.approvals.forwardTo(this.owner);
  }

  static async open(parts: HubParts): Promise<ChatHub> {
    const hub = new ChatHub(parts);
    await hub.refresh();
    return hub;
  }

  /** An agent whose approvals also lie on the desk, so that the page and the CLI can answer them too. */
  agent(space: string, channelId?: string): ModelAgent {
    const { host, approvals } = this.parts;
    const tools = withCallTools(toolsWithCommands(host.tools), () => this.channels.caller(channelId));
    const agent = agentFor(host, space, { tools, instructions: () => this.#today() });
    return {
      ...agent,
      runTurn: async (turn) => {
        const { caller } = turn;
        const approver = caller?.approver && approvals.alongside(named(channelId ?? TERMINAL, caller.approver));
        const result = await agent.runTurn(approver ? { ...turn, caller: { ...caller, approver } } : turn);
        return result.error ? { ...result, error: hintWithCommand(result.error) } : result;
      },
    };
  }

  async openTerminal(onEvent: (event: ChatEvent) => void, signal: AbortSignal): Promise<void> {
    await this.refresh();
    const left = this.terminal.open(onEvent, signal);
    for (const { id, type, activity } of this.channels.views()) {
      if (type === 'desktop') onEvent({ type: 'activity', instance: id, activity });
    }
    for (const markdown of this.owner.takeUntold()) onEvent({ type: 'notice', markdown });
    await left;
  }

  inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.parts.log.error(error));
  }

  readonly close = lazy(async (): Promise<void> => {
    this.#unsubscribe();
    await Promise.all([this.terminal.close(), this.channels.close()]);
  });

  async refresh(): Promise<void> {
    const { host } = this.parts;
    const [pluginCommands, config] = await Promise.all([host.commands.list(), host.config.list()]);
    const chosenZone = config.find(({ key }) => key === 'timeZone')?.value;
    this.known = { pluginCommands, timeZone: String(chosenZone ?? machineZone()) };
    await this.channels.dropUninstalled();
  }

  /** The day and not the time, so that the prompt stays the same for a provider's cache. */
  #today(): string {
    const { timeZone } = this.known;
    return `Today is ${new Date(this.clock.now()).toLocaleDateString('en', { dateStyle: 'full', timeZone })}, in the time zone ${timeZone}.`;
  }
}

const machineZone = lazy(() => Intl.DateTimeFormat().resolvedOptions().timeZone);
