import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import type { ErrorCode, ErrorInfo, Launch, Scope } from '@plugyard/core';
import { checkCompatibility, verifyFiles } from '@plugyard/manifest-schema/checks';
import { createSandbox, type JailOptions } from '@plugyard/process-sandbox';
import {
  type AddressPolicy,
  type AddressRules,
  createAddressPolicy,
  createGuardedFetch,
} from '@plugyard/sandboxed-fetch';
import { diagnose } from './diagnose.js';
import { environmentFor } from './environment.js';
import { allowsNothing, contextFetchRules, socketRules } from './network-rules.js';
import { type RefusalReport, reportAddressRefusal, withRefusal } from './refusals.js';
import { resolveServerCommand } from './server-command.js';
import { grantsOf, type LaunchSpec } from './spec.js';

const NEVER_REFUSALS = new Set<ErrorCode>(['CANCELLED', 'PLUGIN_STOPPED', 'SANDBOX_UNAVAILABLE']);

export interface PreparedLaunch {
  launch: Launch;
  /** What the plugin's own sockets may reach, for downloads that the host makes on its behalf. */
  policy: AddressPolicy;
  /** Call it before a start or a call. The function that it returns adds what was refused since then to an error. */
  watchRefusals: () => (error: ErrorInfo) => ErrorInfo;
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

  let newestRefusal: RefusalReport | undefined;
  const policyFor = (rules: AddressRules, via: 'ctx.fetch' | 'socket'): AddressPolicy =>
    createAddressPolicy(rules, {
      ...spec.network,
      onRefusal(refusal) {
        newestRefusal = reportAddressRefusal(spec, refusal, via);
        spec.onRefusal?.(newestRefusal);
      },
    });

  const env = environmentFor(spec);
  const server =
    traits.address === undefined
      ? undefined
      : (await import('@plugyard/mcp-supervisor')).expandAddress(traits.address, plugin, env);
  const rules = socketRules(spec, server);
  const policy = policyFor(rules, 'socket');
  const guarded = createGuardedFetch(server ? policy : policyFor(contextFetchRules(spec), 'ctx.fetch'));
  scope.defer(guarded.close);

  const access = {
    read: [folders.package, ...grantsOf(spec, 'read'), ...(folders.readable ?? [])],
    write: [folders.data, ...grantsOf(spec, 'write')],
  };
  const ownerHome = hostEnv.HOME ?? homedir();
  const isOffline = allowsNothing(rules);
  const guardedNetwork = isOffline ? undefined : policy;
  const jail: JailOptions = {
    network: grantsOf(spec, 'host-network').length > 0 ? 'host' : guardedNetwork,
    searchPath: hostEnv.PATH,
    hidden: folders.home ? [ownerHome, folders.home] : [ownerHome],
    homeDir: folders.cache,
    desktop: plugin.permissions.desktop,
    onPort: spec.onPort,
  };
  const sandbox = createSandbox({
    access,
    stateDir: folders.sandbox,
    memoryLimitMb: spec.memoryLimitMb,
    jail: isJailed ? jail : undefined,
  });
  scope.defer(() => sandbox.close());

  // Only a restriction that is really there is blamed: a remote server's missing file is no refusal of ours.
  const runsInJail = isJailed && isolation === 'process' && !server;
  const restrictions = { access, jail: runsInJail ? sandbox : undefined, isOffline, ownerHome };
  function guessRefusal({ message }: ErrorInfo): RefusalReport | undefined {
    const refusal = runsInJail || traits.inProcess ? diagnose(message, spec, restrictions) : undefined;
    if (refusal) spec.onRefusal?.(refusal);
    return refusal;
  }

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
      observer,
    },
    policy,
    watchRefusals() {
      const before = newestRefusal;
      return (error) => {
        if (NEVER_REFUSALS.has(error.code)) return error;
        const refusal = newestRefusal === before ? guessRefusal(error) : newestRefusal;
        return refusal ? withRefusal(error, refusal) : error;
      };
    },
  };
}
