import type { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Bridge, type ChannelStatus, offersCode } from '@plugyard/channel-bridge';
import type { Channels } from '@plugyard/chat';
import { deferred, PlugyardError, untilAborted, withDeadline } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import type { ChannelView, PairOptions } from './api.js';
import { channelPlugin, viewOf } from './channel-view.js';

const START_TIMEOUT_MS = 30_000;
export const LINK_TIMEOUT_MS = 5 * 60_000;
const SEND_TIMEOUT_MS = 30_000;

/** Links, unlinks and tests a channel's account. */
export class Linking {
  readonly #plugins: Host['plugins'];
  readonly #channels: Channels;
  readonly #changes: EventEmitter;

  /** `changes` emits `change` whenever a channel's status may have changed. */
  constructor(plugins: Host['plugins'], channels: Channels, changes: EventEmitter) {
    this.#plugins = plugins;
    this.#channels = channels;
    this.#changes = changes;
  }

  async pair(id: string, { phone, wait, onStatus, signal }: PairOptions = {}): Promise<ChannelStatus> {
    const bridge = await this.#started(id, signal);
    let status = await untilAborted(bridge.pair(phone), signal);
    if (!wait || !offersCode(status)) return status;
    onStatus?.(status);
    const known = new Set(status.devices?.map((device) => device.id));
    const isLinked = (): boolean =>
      status.devices?.some((device) => !known.has(device.id)) ?? status.state === 'connected';
    const isOver = (): boolean => {
      const next = bridge.info().status;
      if (next !== status && offersCode(next)) onStatus?.(next);
      status = next;
      if (status.state === 'connected') return isLinked() || !offersCode(status);
      // A phone's link may drop once between the scan and the first connection, which is no failure.
      return ['error', 'needs-pairing', 'logged-out'].includes(status.state);
    };
    await this.#until(isOver, LINK_TIMEOUT_MS, signal);
    if (isLinked()) return status;
    const why = (status.state !== 'connected' && status.detail) || 'The code has expired.';
    throw new PlugyardError('TIMED_OUT', `${bridge.id} was not linked. ${why}`, {
      hint: 'Try again.',
      remedy: { action: 'pair', instance: bridge.id },
    });
  }

  async unlink(id: string, device?: string): Promise<ChannelView> {
    const bridge = await this.#started(id);
    await bridge.unlink(device);
    return viewOf(bridge);
  }

  async test(id: string, signal?: AbortSignal): Promise<ChannelView> {
    const bridge = await this.#started(id, signal);
    const { status, warnings, unsent } = bridge.info();
    if (status.state !== 'connected') {
      throw new PlugyardError('NEEDS_SETUP', `${bridge.id} is not connected: ${status.detail ?? status.state}`, {
        hint: 'Link it first.',
        remedy: { action: 'pair', instance: bridge.id },
      });
    }
    bridge.tellOwner('This is a test message from Plugyard. The channel works.');
    if (bridge.info().unsent === unsent) throw new PlugyardError('NEEDS_SETUP', warnings[0] ?? `${id} has no owner.`);
    // The outbox has no event for a delivery.
    for (let waitedMs = 0; bridge.info().unsent > 0; waitedMs += 20) {
      if (waitedMs >= SEND_TIMEOUT_MS) {
        throw new PlugyardError('TIMED_OUT', `${bridge.id} has not sent the message yet, and keeps trying.`, {
          hint: 'Its log may say why.',
          remedy: { action: 'show-log', instance: bridge.id },
        });
      }
      await sleep(20, undefined, { signal });
    }
    return viewOf(bridge);
  }

  /** The channel's bridge, once its plugin has reported a status. The daemon may have only just started. */
  async #started(name: string, signal?: AbortSignal): Promise<Bridge> {
    const { id, channel, status, detail } = await channelPlugin(this.#plugins, name);
    if (channel === 'desktop') {
      throw new PlugyardError('NOT_ALLOWED', `${id} is a desktop channel, which has no account and no chat.`);
    }
    if (status === 'disabled' || status === 'needs-setup') {
      const [code, action] =
        status === 'disabled' ? (['PLUGIN_DISABLED', 'enable'] as const) : (['NEEDS_SETUP', 'setup'] as const);
      throw new PlugyardError(code, `${id} is not running. ${detail}`, { remedy: { action, instance: id } });
    }
    const find = (): Bridge | undefined => this.#channels.find(id)?.bridge;
    await this.#until(() => (find()?.info().status.state ?? 'starting') !== 'starting', START_TIMEOUT_MS, signal);
    const bridge = find();
    if (bridge) return bridge;
    throw new PlugyardError('START_FAILED', `${id} has not started.`, {
      hint: 'Its log may say why.',
      remedy: { action: 'show-log', instance: id },
    });
  }

  /** Resolves when `isDone` returns true, or after `timeoutMs`. */
  async #until(isDone: () => boolean, timeoutMs: number, signal: AbortSignal | undefined): Promise<void> {
    const done = deferred();
    const check = (): void => (isDone() ? done.resolve() : undefined);
    this.#changes.on('change', check);
    try {
      check();
      await withDeadline(untilAborted(done.promise, signal), timeoutMs, () => undefined);
    } finally {
      this.#changes.off('change', check);
    }
  }
}
