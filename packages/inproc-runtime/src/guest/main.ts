// The entry of a plugin's thread or process. It is bundled into one file, which is all of ours that runs there.
import { getHeapStatistics } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import { systemClock } from '@plugyard/core';
import { Bodies } from '../wire/bodies.js';
import { Peer, type RequestContext } from '../wire/peer.js';
import type { GuestMethods, HostMethods } from '../wire/protocol.js';
import { openChannel } from './channel.js';
import { type FrozenClock, freezeTime } from './frozen-clock.js';
import { captureOutput, hideHostDescriptors, removeProcessControls } from './guards.js';
import { LoadedPlugin } from './loaded-plugin.js';
import { Reporter } from './reporter.js';

type Requests = {
  [Method in Exclude<keyof GuestMethods, 'ping'>]: (params: GuestMethods[Method], request: RequestContext) => unknown;
};

const uploads = new Bodies();
let plugin: LoadedPlugin;
let frozenClock: FrozenClock | undefined;

const requests: Requests = {
  load(setup) {
    reporter.packageUrl = setup.packageUrl;
    if (setup.frozenAt !== undefined) frozenClock = freezeTime(setup.frozenAt);
    plugin = new LoadedPlugin(setup, { host, reporter, uploads, clock: frozenClock ?? systemClock });
    return plugin.load();
  },
  activate: () => plugin.activate(),
  call: ({ tool, input }, request) => plugin.registrations.callTool(tool, input, request),
  command: (command, request) => plugin.registrations.runCommand(command, request),
  pull: ({ bodyId }) => uploads.pull(bodyId),
  moveTime: ({ to }) => frozenClock?.moveTo(to),
  stop: () => plugin.stop(),
};

const host: Peer<HostMethods> = new Peer({
  send: openChannel((text) => host.receive(text)),
  onRequest: (method, params, request) => requests[method as keyof Requests](params as never, request),
  onNotification() {
    const { used_heap_size, external_memory } = getHeapStatistics();
    host.notify('pong', { usedBytes: used_heap_size + external_memory });
  },
  describe: (error) => reporter.describe(error),
});
const reporter = new Reporter(host);

process.setSourceMapsEnabled(true);
captureOutput((level, line) => reporter.log(level, line));
removeProcessControls();
if (!isMainThread) hideHostDescriptors();

// In a thread, Node 24 raises a timer's error twice in a row.
const justRaised = new Set<unknown>();
process.on('uncaughtException', (error) => {
  if (justRaised.has(error)) return;
  justRaised.add(error);
  setImmediate(() => justRaised.delete(error));
  reporter.fault('An uncaught error', error);
});
process.on('unhandledRejection', (error) => reporter.fault('An unhandled rejection', error));
