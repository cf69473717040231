import { setMaxListeners } from 'node:events';
import {
  type OwnerAnswer,
  type OwnerChat,
  type OwnerQuestion,
  PlugyardError,
  quote,
  type RpcHandler,
  type RpcPeer,
  systemClock,
} from '@plugyard/core';
import { Access } from './channel/access.js';
import { Chats } from './channel/chats.js';
import { Drops } from './channel/drops.js';
import { KNOWN_LOGGED_OUT_KEY, watchHealth } from './channel/health.js';
import { Inbox } from './channel/inbox.js';
import { Intake } from './channel/intake.js';
import { Journal } from './channel/journal.js';
import { Link } from './channel/link.js';
import { Outbox } from './channel/outbox.js';
import { pair } from './channel/pairing.js';
import { type ChannelStatus, readActivity, readStatus } from './channel/wire.js';
import type { BridgeOptions, ChannelInfo, Deps } from './options.js';

/** The host's side of one channel instance. It outlives the plugin's processes. */
export interface Bridge extends OwnerChat {
  /** Call it at each start of the plugin. `others` gets what is not `mercury/channel/*`, such as calls. */
  attach(peer: RpcPeer, others?: RpcHandler): void;
  info(): ChannelInfo;
  /**
   * Resolves to the status that has the `qr`, or with `phone` the `pairCode`, or to `connected` if it is linked
   * already and takes no further device. Fresh codes and the end of linking come as `status` events.
   */
  pair(phone?: string): Promise<ChannelStatus>;
  /** Unlinks the account, or one of the status's `devices`. */
  unlink(device?: string): Promise<void>;
  /** For a fault that the plugin cannot see. The status is `error` until this is cleared, or the plugin's process ends. */
  setFailure(detail: string | undefined): void;
  /** Resolves to whether the link is up, as soon as it is and at most `timeoutMs` from now. */
  whenConnected(timeoutMs: number): Promise<boolean>;
  askQuestion(question: OwnerQuestion, signal: AbortSignal): Promise<OwnerAnswer>;
  /** Ends running turns. The next bridge on these records reports them as interrupted, and sends unsent replies. */
  close(): Promise<void>;
}

export function createBridge(options: BridgeOptions): Bridge {
  const deps: Deps = {
    ...options,
    clock: options.clock ?? systemClock,
    onEvent: options.onEvent ?? (() => undefined),
  };
  const closing = new AbortController();
  setMaxListeners(0, closing.signal); // Each chat that is sending listens.
  const journal = new Journal(deps);
  const link = new Link(deps);
  const drops = new Drops(deps, journal);
  const access = new Access(deps, journal);
  const outbox = new Outbox(deps, { journal, link, drops, closing: closing.signal });
  const chats = new Chats(deps, { journal, link, outbox, access });
  const intake = new Intake(deps, { access, chats, drops, outbox, inbox: new Inbox(deps, journal) });
  const checkHealth = watchHealth(deps, journal);
  const unwatchHealth = link.watch(() => checkHealth(link.status.state));

  const handle: RpcHandler = (method, params) => {
    if (method === 'mercury/channel/status') link.setStatus(readStatus(params));
    else if (method === 'mercury/channel/activity') link.setActivity(readActivity(params));
    else if (method === 'mercury/channel/message') {
      // A plugin that delivers messages is connected, even if it never says so.
      if (link.status.state === 'starting') link.setStatus({ state: 'connected' });
      intake.receive(params);
    } else return undefined;
    return {};
  };

  return {
    id: deps.id,
    type: deps.type,
    attach(peer, others) {
      link.attach(peer);
      intake.resume();
      peer.listen((method, params) =>
        link.holds(peer) ? (handle(method, params) ?? others?.(method, params)) : undefined,
      );
      void peer.closed.then((error) => {
        if (!link.holds(peer)) return;
        if (!error) checkHealth('stopped');
        link.detach(error?.message);
        for (const chat of chats.all()) chat.dropApprovals();
      });
    },
    info: () => ({
      status: link.status,
      activity: link.activity,
      drops: drops.list(),
      unsent: outbox.unsent,
      warnings: access.warnings(link.status.account),
    }),
    pair: (phone) => pair(deps, link, phone, closing.signal),
    setFailure: (detail) => link.setFailure(detail),
    async unlink(device) {
      if (device !== undefined && !link.status.devices?.some(({ id }) => id === device)) {
        throw new PlugyardError('NOT_FOUND', `${deps.id} has no device ${quote(device)}.`, {
          hint: 'Its status lists the linked devices.',
          remedy: { action: 'inspect', instance: deps.id },
        });
      }
      if (device !== undefined) return link.request('unlink', { device }, closing.signal);
      journal.write({ [KNOWN_LOGGED_OUT_KEY]: true });
      await link.request('unlink', {}, closing.signal).catch((error: unknown) => {
        if (link.isUp) journal.write({ [KNOWN_LOGGED_OUT_KEY]: undefined });
        throw error;
      });
    },
    whenConnected: async (timeoutMs) =>
      link.isUp || (await link.next(() => link.isUp, timeoutMs, closing.signal)) !== undefined,
    isOwner(senderId, senderPhone) {
      const sender = access.identify(senderId, senderPhone);
      return typeof sender === 'object' && sender.isOwner;
    },
    tellOwner(markdown, assets) {
      const chatId = chats.ownerChatId();
      if (chatId !== undefined) chats.say(chatId, markdown, assets);
    },
    askApproval: async (request, signal) => chats.promptableChat()?.askApproval(request, signal),
    askQuestion: async (question, signal) =>
      chats.promptableChat()?.askQuestion(question, signal) ?? { status: 'unavailable' },
    runOwnerTurn: async (turn) =>
      chats.owner()?.runTurn(turn, access.ownerHasTools) ?? {
        text: '',
        assets: [],
        error: { code: 'NEEDS_SETUP', message: `${deps.id} has no owner.` },
      },
    watchOwnerFiles(watcher) {
      intake.ownerFileWatchers.add(watcher);
      return () => intake.ownerFileWatchers.delete(watcher);
    },
    async close() {
      intake.takeHeld();
      journal.close();
      closing.abort();
      unwatchHealth();
      link.detach();
      await Promise.all([...chats.all().map((chat) => chat.close()), outbox.settled()]);
    },
  };
}
