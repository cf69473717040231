import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Launch, Scope } from '@plugyard/core';
import { checkCompatibility, verifyFiles } from '@plugyard/manifest-schema/checks';
import { createSandbox, type JailOptions } from '@plugyard/process-sandbox';
import {
  type AddressPolicy,
  type AddressRules,
  createAddressPolicy,
  createGuardedFetch,
} from '@plugyard/sandboxed-fetch';
import { shareCertificates } from './certificates.js';
import { environmentFor } from './environment.js';
import { grantedFolders } from './granted-folders.js';
import { machineVariables } from './machine-settings.js';
import { allowsNothing, contextFetchRules, socketRules } from './network-rules.js';
import { RefusalWatch } from './refusal-watch.js';
import { reportAddressRefusal } from './refusals.js';
import { BESIDE_CODE_SCRIPT, resolveServerCommand } from './server-command.js';
import { grantsOf, type LaunchSpec } from './spec.js';

export interface PreparedLaunch extends Pick<RefusalWatch, 'watchRefusals' | 'watchCall'> {
  launch: Launch;
  /** What the plugin's own sockets may reach, for downloads that the host makes on its behalf. */
  policy: AddressPolicy;
}

/**
 * The one place that turns a plugin, its values and its grants into a `Launch`. It checks the plugin's files and runs
 * none of its code. Closing `scope` kills whatever was started in the launch's sandbox.
 */
export async function prepareLaunch(spec: LaunchSpec, scope: Scope): Promise<PreparedLaunch> {
  const { plugin, traits, folders, hostEnv, isJailed, isolation } = spec;
  checkCompatibility(plugin.requires);
  await verifyFiles(plugin, folders.package);
  for (const dir of [folders.data, folders.scratch, isJailed && folders.cache])
    if (dir) mkdirSync(dir, { recursive: true });

  const startsProcess = isolation === 'process' && traits.address === undefined;
  const runsInJail = isJailed && startsProcess;
  const keys = spec.boundKeys?.length
    ? await (await import('./bound-keys.js')).openKeyProxy(spec, runsInJail)
    : undefined;
  // For a plugin on a worker, only the proxy there sees its requests.
  const watch = new RefusalWatch(spec, isJailed ? keys?.proxy : undefined);
  const policyFor = (rules: AddressRules, via: 'ctx.fetch' | 'socket'): AddressPolicy => {
    const policy = createAddressPolicy(rules, {
      proxyEnv: hostEnv,
      ...spec.network,
      gate: spec.gate,
      onRefusal: (refusal) => watch.addressRefused(reportAddressRefusal(spec, refusal, via)),
    });
    return keys?.proxy.applyTo(policy) ?? policy;
  };

  const certificatesDir = join(folders.scratch, 'certificates');
  const trust = startsProcess ? await shareCertificates(hostEnv, certificatesDir, keys?.authority) : {};
  const env = { ...machineVariables(spec), ...trust, ...environmentFor(spec) };
  const server =
    traits.address === undefined
      ? undefined
      : (await import('@plugyard/mcp-supervisor')).expandAddress(traits.address, plugin, env);
  const rules = socketRules(spec, server);
  const policy = policyFor(rules, 'socket');
  const guarded = createGuardedFetch(server ? policy : policyFor(contextFetchRules(spec), 'ctx.fetch'));
  scope.defer(guarded.close);

  const access = {
    read: [
      folders.package,
      ...grantsOf(spec, 'read'),
      ...(folders.readable ?? []),
      ...(plugin.pin ? [BESIDE_CODE_SCRIPT] : []),
      ...(trust.SSL_CERT_FILE ? [certificatesDir] : []),
    ],
    write: [folders.data, ...grantsOf(spec, 'write')],
  };
  const ownerHome = hostEnv.HOME ?? homedir();
  const isOffline = allowsNothing(rules) && !spec.gate;
  const guardedNetwork = isOffline ? undefined : policy;
  const jail: JailOptions = {
    network: grantsOf(spec, 'host-network').length > 0 ? 'host' : guardedNetwork,
    opensEgressLate: allowsNothing(rules) && spec.gate?.allowed().length === 0,
    searchPath: hostEnv.PATH,
    hidden: folders.home ? [ownerHome, folders.home] : [ownerHome],
    homeDir: folders.cache,
    processLimit: spec.processLimit,
    data: {
      folders: folders.cache ? [folders.data, folders.cache] : [folders.data],
      limitMb: spec.dataLimitMb ?? Infinity,
    },
    desktop: plugin.permissions.desktop,
    hostEnv,
    onPort: spec.onPort,
    onRefusedConnection: () => watch.connectionRefused(),
  };
  const sandbox = createSandbox({
    access,
    stateDir: folders.sandbox,
    memoryLimitMb: spec.memoryLimitMb,
    onWarning: (message) => spec.observer.log('warn', message),
    jail: isJailed ? jail : undefined,
  });
  scope.defer(() => sandbox.close());

  watch.confined = {
    ...((runsInJail || traits.inProcess) && { files: { access, jail: runsInJail ? sandbox : undefined, ownerHome } }),
    ...(runsInJail && { network: { jail: sandbox, policy, isOffline } }),
  };

  const { locale, settings, secrets, services, observer } = spec;
  const dirs = { packageDir: folders.package, dataDir: folders.data, scratchDir: folders.scratch };
  return {
    launch: {
      ...resolveServerCommand(spec, env),
      ...dirs,
      locale,
      settings,
      secrets,
      isolation,
      sandbox,
      fetch: guarded.fetch,
      services,
      maySample: grantsOf(spec, 'sampling').length > 0,
      roots: server ? [] : grantedFolders(spec.grants),
      observer,
    },
    policy,
    watchRefusals: watch.watchRefusals,
    watchCall: watch.watchCall,
  };
}
