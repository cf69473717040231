import { setTimeout as sleep } from 'node:timers/promises';
import type { Bridge, ChannelStatus } from '@plugyard/channel-bridge';
import { deferred, PlugyardError, untilAborted, withDeadline } from '@plugyard/core';
import type { ChannelView, PairOptions } from './api.js';
import { viewOf } from './channels.js';
import type { ChatHub } from './hub.js';
import { channelPlugin } from './stored-channel.js';

const START_TIMEOUT_MS = 30_000;
export const LINK_TIMEOUT_MS = 5 * 60_000;
const SEND_TIMEOUT_MS = 30_000;

/** What the owner does with a channel's account: link it, unlink it, and try it. */
export class Linking {
  readonly #hub: ChatHub;

  constructor(hub: ChatHub) {
    this.#hub = hub;
  }

  async pair(id: string, { phone, wait, onStatus, signal }: PairOptions = {}): Promise<ChannelStatus> {
    const bridge = await this.#started(id, signal);
    let status = await untilAborted(bridge.pair(phone), signal);
    if (!wait || status.state === 'connected') return status;
    onStatus?.(status);
    const isOver = (): boolean => {
      const next = bridge.info().status;
      if (next !== status && next.state === 'pairing') onStatus?.(next);
      status = next;
      // A phone's link may drop once between the scan and the first connection, which is no failure.
      return ['connected', 'error', 'needs-pairing', 'logged-out'].includes(status.state);
    };
    await this.#until(isOver, LINK_TIMEOUT_MS, signal);
    if (bridge.info().status.state === 'connected') return status;
    throw new PlugyardError('TIMED_OUT', `${bridge.id} was not linked. ${status.detail ?? 'The code has expired.'}`, {
      hint: `To try again, run: plugyard plugins pair ${bridge.id}`,
    });
  }

  async unlink(id: string): Promise<ChannelView> {
    const bridge = await this.#started(id);
    await bridge.unlink();
    return viewOf(bridge);
  }

  async test(id: string, signal?: AbortSignal): Promise<ChannelView> {
    const bridge = await this.#started(id, signal);
    const { status, warnings } = bridge.info();
    if (status.state !== 'connected') {
      throw new PlugyardError('NEEDS_SETUP', `${bridge.id} is not connected: ${status.detail ?? status.state}`, {
        hint: `To link it, run: plugyard plugins pair ${bridge.id}`,
      });
    }
    const { unsent } = bridge.info();
    bridge.tellOwner('This is a test message from Plugyard. The channel works.');
    if (bridge.info().unsent === unsent) throw new PlugyardError('NEEDS_SETUP', warnings[0] ?? `${id} has no owner.`);
    // The outbox has no event for a delivery.
    for (let waitedMs = 0; bridge.info().unsent > 0; waitedMs += 20) {
      if (waitedMs >= SEND_TIMEOUT_MS) {
        throw new PlugyardError('TIMED_OUT', `${bridge.id} has not sent the message yet, and goes on trying.`, {
          hint: `See why with: plugyard plugins logs ${bridge.id}`,
        });
      }
      await sleep(20, undefined, { signal });
    }
    return viewOf(bridge);
  }

  /** The bridge of a channel with an account, once its plugin has said how it stands. The daemon may be just starting. */
  async #started(name: string, signal?: AbortSignal): Promise<Bridge> {
    const { id, channel, status, detail } = await channelPlugin(this.#hub.parts.host, name);
    if (channel === 'desktop') {
      throw new PlugyardError('NOT_ALLOWED', `${id} is a desktop channel, which has no account and no chat.`);
    }
    if (status === 'disabled' || status === 'needs-setup') {
      throw new PlugyardError(
        status === 'disabled' ? 'PLUGIN_DISABLED' : 'NEEDS_SETUP',
        `${id} is not running. ${detail}`,
        {
          hint: `Run: plugyard plugins ${status === 'disabled' ? 'enable' : 'setup'} ${id}`,
        },
      );
    }
    const find = (): Bridge | undefined => this.#hub.channels.find(id)?.bridge;
    await this.#until(() => (find()?.info().status.state ?? 'starting') !== 'starting', START_TIMEOUT_MS, signal);
    const bridge = find();
    if (bridge) return bridge;
    throw new PlugyardError('START_FAILED', `${id} has not started.`, {
      hint: `See why with: plugyard plugins logs ${id}`,
    });
  }

  /** Resolves when `holds`, or after `timeoutMs`. */
  async #until(holds: () => boolean, timeoutMs: number, signal: AbortSignal | undefined): Promise<void> {
    const { changes } = this.#hub.channels;
    const held = deferred();
    const check = (): void => (holds() ? held.resolve() : undefined);
    changes.on('change', check);
    try {
      check();
      await withDeadline(untilAborted(held.promise, signal), timeoutMs, () => undefined);
    } finally {
      changes.off('change', check);
    }
  }
}
