import { resolve } from 'node:path';
import { type Asset, type Caller, type JsonObject, type Progress, toFailure } from '@plugyard/core';
import type { InstallPreview, Watch as ProgressWatch } from '@plugyard/host';
import type { ParamsOf } from '../api/operations.js';
import type { Api } from '../api.js';
import type { DaemonAddress } from './find-daemon.js';
import { readJson } from './http.js';
import { Transport, type Watch } from './transport.js';

/** The API of a daemon on this machine. Relative paths count from this process's working directory. */
export function remoteApi(address: DaemonAddress): Api {
  const transport = new Transport(address);
  const call: Transport['call'] = (...args) => transport.call(...args);
  const watch = ({ signal, onProgress }: ProgressWatch = {}): Watch<Progress> => ({ signal, onEvent: onProgress });
  const cwd = (options?: { cwd?: string }): string => resolve(options?.cwd ?? '.');
  return {
    plugins: {
      preview: (source, options) => call('plugins.preview', { source, ...options, cwd: cwd(options) }, watch(options)),
      previewUpload: (body, { name, locale, signal }) =>
        transport.exchange(
          `/api/plugins/upload?${new URLSearchParams({ name, ...(locale && { locale }) }).toString()}`,
          { method: 'POST', body, signal },
          readJson<InstallPreview>,
        ),
      previewUpdate: (id, options) => call('plugins.previewUpdate', { id }, watch(options)),
      previewScanned: (id, options) => call('plugins.previewScanned', { id }, watch(options)),
      install: (source, options) =>
        call(
          'plugins.install',
          { source: typeof source === 'string' ? source : { ticket: source.ticket }, ...options, cwd: cwd(options) },
          watch(options),
        ),
      discard: (ticket) => call('plugins.discard', { ticket }).then(() => undefined),
      update: (id, options) => call('plugins.update', { id }, watch(options)),
      rollback: (id, options) => call('plugins.rollback', { id }, watch(options)),
      uninstall: (id, options) => call('plugins.uninstall', { id, ...options }),
      scan: (options) => call('plugins.scan', {}, watch(options)),
      search: (text, options) => call('plugins.search', { text }, watch(options)),
      list: () => call('plugins.list', {}),
      info: (id) => call('plugins.info', { id }),
      logs: (id, options) => call('plugins.logs', { id, ...options }),
      enable: (id, options) => call('plugins.enable', { id, unconfined: options?.unconfined }, watch(options)),
      disable: (id) => call('plugins.disable', { id }),
      grant: (id, request) => call('plugins.grant', { id, ...request }),
      revoke: (id, request) => call('plugins.revoke', { id, ...request }),
      setRemote: (id, remote) => call('plugins.setRemote', { id, remote }),
    },
    instances: {
      list: (plugin) => call('instances.list', { plugin }),
      add: (plugin, name) => call('instances.add', { plugin, name }),
      remove: (id) => call('instances.remove', { id }),
    },
    tools: {
      list: (caller) => call('tools.list', { as: callerParams(caller) }),
      call: (name, input, caller) =>
        call('tools.call', { name, input: input as JsonObject, as: callerParams(caller) }, watch(caller)).catch(
          toFailure,
        ),
      overview: (id) => call('tools.overview', { id }),
      get: (name) => call('tools.get', { name }),
      set: (name, position) => call('tools.set', { name, position }),
    },
    commands: {
      list: () => call('commands.list', {}),
      run: (name, text, options) =>
        call('commands.run', { name, text }, { signal: options?.signal, onEvent: options?.onReply }),
    },
    calls: { list: (query) => call('calls.list', { ...query }) },
    settings: {
      list: (id) => call('settings.list', { id }),
      set: (id, key, value) => call('settings.set', { id, key, value }),
      begin: (id, kind, options) => call('settings.begin', { id, kind, ...options }),
      advance: (id, state, answer, options) => call('settings.advance', { id, state, answer, ...options }),
      takeNotices: (id) => call('settings.takeNotices', { id }),
    },
    secrets: {
      list: (id) => call('secrets.list', { id }),
      set: (id, name, value) => call('secrets.set', { id, name, value }),
      remove: (id, name) => call('secrets.remove', { id, name }),
      setMasked: (id, name, masked) => call('secrets.setMasked', { id, name, masked }),
      keyStatus: () => call('secrets.keyStatus', {}),
      moveKey: (to) => call('secrets.moveKey', { to }),
    },
    providers: {
      list: () => call('providers.list', {}),
      set: (id, access) => call('providers.set', { id, ...access }),
      remove: (id) => call('providers.remove', { id }),
    },
    sources: {
      list: () => call('sources.list', {}),
      add: (url, options) =>
        call('sources.add', { url: /^https?:/i.test(url) ? url : resolve(url), ...options }, options),
      remove: (name) => call('sources.remove', { name }),
    },
    assets: {
      add: (path, options) => call('assets.add', { path: resolve(path), ...options }, options),
      addBytes: (body, { name, signal }) =>
        transport.exchange(
          `/api/assets?name=${encodeURIComponent(name)}`,
          { method: 'POST', body, signal },
          readJson<Asset>,
        ),
      list: (query) => call('assets.list', { ...query }),
      get: (id) => call('assets.get', { id }),
      read: (id, range) =>
        transport.exchange(
          `/api/assets/${encodeURIComponent(id)}/content`,
          { headers: range && { range: `bytes=${range.start ?? 0}-${range.end ?? ''}` } },
          async (body) => body,
        ),
      export: (id, target, options) => call('assets.export', { id, target: resolve(target), ...options }),
      remove: (id) => call('assets.remove', { id }),
    },
    workflows: {
      check: (source) => call('workflows.check', source),
      run: (source, options) => call('workflows.run', { ...source, ...options }, options),
      resume: (id, options) => call('workflows.resume', { id, ...options }, options),
      runs: (options) => call('workflows.runs', { ...options }),
      get: (id) => call('workflows.get', { id }),
    },
    config: {
      list: () => call('config.list', {}),
      set: (key, value) => call('config.set', { key, value }),
    },
    browse: {
      installed: (query) => call('browse.installed', { ...query }),
      plugin: (id, options) => call('browse.plugin', { id, ...options }),
      readme: (id, options) => call('browse.readme', { id, ...options }),
      picture: (id, path) => call('browse.picture', { id, path }),
      tools: (query) => call('browse.tools', { ...query }),
      market: (query) => call('browse.market', { ...query }),
      updates: (options) => call('browse.updates', { ...options }),
      activity: (query) => call('browse.activity', { ...query }),
    },
    tokens: {
      list: () => call('tokens.list', {}),
      create: (name, scope) => call('tokens.create', { name, ...scope }),
      revoke: (name) => call('tokens.revoke', { name }),
      link: () => call('tokens.link', {}),
    },
    workers: { status: () => call('workers.status', {}) },
    approvals: {
      list: () => call('approvals.list', {}),
      answer: (id, decision, by) => call('approvals.answer', { id, decision, by }),
    },
    channels: {
      list: () => call('channels.list', {}),
      info: (id) => call('channels.info', { id }),
      pair: (id, options) =>
        call('channels.pair', { id, ...options }, { signal: options?.signal, onEvent: options?.onStatus }),
      unlink: (id) => call('channels.unlink', { id }),
      test: (id, options) => call('channels.test', { id }, options),
    },
    chat: {
      async open(onEvent, signal) {
        try {
          await call('chat.open', {}, { signal, onEvent });
        } catch (error) {
          if (!signal.aborted) throw error;
        }
      },
      send: (text, id, seenQuestion) => call('chat.send', { text, id, seenQuestion }).then(() => undefined),
    },
    doctor: () => call('host.doctor', {}),
    // Idle connections do not keep the process alive, and the daemon is not ours to close.
    close: async () => {},
  };
}

function callerParams(
  { role, name, id, readOnly, instances, ownAssetsOnly }: Caller = { role: 'agent' },
): ParamsOf<'tools.list'>['as'] {
  return { role, name, id, readOnly, ownAssetsOnly, instances: instances && [...instances] };
}
