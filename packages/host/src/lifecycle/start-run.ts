import {
  type ErrorInfo,
  type HostServices,
  type Launch,
  PlugyardError,
  type RunningPlugin,
  type RunObserver,
  Scope,
  toErrorInfo,
} from '@plugyard/core';
import type { LaunchSpec, LaunchValues } from '@plugyard/launch';
import { prepareLaunch } from '@plugyard/launch/prepare';
import type { Runtimes } from '@plugyard/launch/runtimes';
import type { Catalog } from '../catalog/catalog.js';
import type { Configuration } from '../instances/configuration.js';
import { placementOf } from '../instances/placement.js';
import type { ReportError } from '../log/events.js';
import { HostQuestions, type HostQuestionsDeps } from '../questions/host-questions.js';
import { maskError } from '../settings/masks.js';
import type { AccountDeps } from '../sign-in/server-account.js';
import type { Environment, Home } from '../store/home.js';
import { removeFolder } from '../store/remove-folder.js';
import type { Workspace } from '../store/workspace.js';
import { requireBindingsHold } from './bindable.js';
import type { Channels } from './channels.js';
import type { Confinement } from './confinement.js';
import { LiveOffer } from './live-offer.js';
import { assignmentOf, type RemoteRuntimes } from './remote.js';
import { type PublishedPort, Run, type RunRequest } from './run.js';
import { RunLog } from './run-log.js';

interface Deps extends HostQuestionsDeps, AccountDeps {
  home: Home;
  workspace: Workspace;
  env: Environment;
  locale: string;
  report: ReportError;
  runtimes: Runtimes;
  confinement: Confinement;
  channels: Channels;
  catalog: Catalog;
  services?: HostServices;
  remote?: RemoteRuntimes;
  adaptLaunch?: (launch: Launch) => Launch;
}

/** Starts an instance as configured, and learns what it offers. Rejects with a masked error, leaving nothing behind. */
export async function startRun(deps: Deps, { config, onFault, signal }: RunRequest): Promise<Run> {
  const { home, workspace, events, confinement, adaptLaunch = (launch) => launch } = deps;
  const { instance, masks } = config;
  const { id, plugin, package: installed } = instance;
  const scope = new Scope();
  const log = new RunLog(config, deps.pluginLog);
  const offer = new LiveOffer(config, deps.catalog, log);
  const ports = new Map<number, PublishedPort>();
  const release = (): Promise<void> => {
    offer.close();
    return scope.close().catch(deps.report);
  };
  const observer: RunObserver = {
    log: (level, message, data) => log.add(level, data ? `${message} ${JSON.stringify(data)}` : message),
    lint(finding) {
      log.add('warn', finding.message);
      events.emit({ type: 'finding', instance: id, finding: masks.message.json(finding) });
    },
    fault: (error) => onFault(masks.message.json(error)),
    changed: () => offer.refresh(),
    notice: (notice) => events.emit({ type: 'notice', instance: id, notice: masks.message.json(notice) }),
  };
  const onRefusal = log.addRefusal.bind(log);
  const onPort: LaunchSpec['onPort'] = (port) => {
    if (port.published || port.problem) ports.set(port.port, port);
    else ports.delete(port.port);
    events.emit({ type: 'changed', instance: id });
  };

  let explain = (error: ErrorInfo): ErrorInfo => error;
  try {
    scope.defer(workspace.hold(installed.folder));
    const scratch = workspace.makeFolder('run');
    scope.defer(() => removeFolder(scratch));
    const channel = plugin.channel && (await deps.channels.claim(config, plugin.channel.type, scope));
    const values = launchValues(config, deps.locale);
    const remote = placementOf(instance, deps.remote !== undefined)?.onWorkers ? deps.remote : undefined;
    if (!remote) await requireBindingsHold(instance, confinement);
    // A worker has a jail of its own, and diagnoses what that refuses.
    const isJailed = !remote && (await confinement.isJailed(instance));
    const gate = isJailed && plugin.permissions.network.asks ? new HostQuestions(deps, id, masks) : undefined;
    const prepared = await prepareLaunch(
      {
        ...values,
        plugin,
        traits: installed.traits,
        folders: {
          ...home.foldersOf(id),
          package: installed.dir,
          scratch,
          readable: channel ? [channel.outboxDir] : [],
        },
        hostEnv: deps.env,
        isJailed,
        isolation: await confinement.isolationOf(instance),
        services: deps.services,
        network: deps.network,
        gate,
        observer,
        onRefusal,
        onPort,
      },
      scope,
    );
    const { policy, watchRefusals, watchCall } = prepared;
    explain = watchRefusals();
    const runtime = remote
      ? remote.runtimeFor(assignmentOf(instance, values), onRefusal)
      : await deps.runtimes.load(plugin.runtime);
    let start = (launch: Launch): Promise<RunningPlugin> => runtime.start(adaptLaunch(launch), signal);
    if (installed.traits.address !== undefined && !plugin.oauth && !remote)
      start = (await import('../sign-in/server-account.js')).withSignIn(deps, config, scope, start);
    const running = await start(isJailed ? confinement.requireJail(prepared.launch) : prepared.launch);
    scope.defer(() => running.stop());
    const onCall = running.peer && channel?.open(running.peer);
    await offer.open(running, signal);
    return new Run({
      config,
      plugin: running,
      gate,
      offer,
      ports,
      visibleFolders: isJailed || installed.traits.address !== undefined ? prepared.launch.roots : undefined,
      log,
      clock: deps.clock,
      policy,
      onCall,
      watchRefusals,
      watchCall,
      release,
    });
  } catch (error) {
    await release();
    throw PlugyardError.from(maskError(explain(toErrorInfo(error, 'START_FAILED')), masks.message));
  }
}

function launchValues(config: Configuration, locale: string): LaunchValues {
  const { instance, settings, secrets, boundKeys, providers, allowFakeIp, limits } = config;
  const providerUrls = providers.map(({ baseUrl }) => baseUrl);
  return {
    instance: instance.id,
    grants: instance.grants,
    locale,
    settings,
    secrets: { ...secrets, ...Object.fromEntries(boundKeys.map(({ name, placeholder }) => [name, placeholder])) },
    boundKeys,
    providerUrls,
    allowFakeIp,
    memoryLimitMb: limits.memoryLimitMb,
    processLimit: limits.processLimit,
    dataLimitMb: limits.dataLimitMb,
  };
}
