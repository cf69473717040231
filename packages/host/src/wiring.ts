import { setMaxListeners } from 'node:events';
import { systemClock, toErrorInfo } from '@plugyard/core';
import { createRuntimes } from '@plugyard/launch/runtimes';
import { AssetLibrary } from './assets/library.js';
import { HeldApprovals } from './calls/held-approvals.js';
import { InFlight } from './calls/in-flight.js';
import { InputChecks } from './calls/input-checks.js';
import { createPipeline } from './calls/pipeline.js';
import { Shares } from './calls/shares.js';
import { Catalog } from './catalog/catalog.js';
import { ScannedFolders } from './installs/scanned.js';
import { Uninstaller } from './installs/uninstall.js';
import { Configurations } from './instances/configuration.js';
import { Registry } from './instances/registry.js';
import { Channels } from './lifecycle/channels.js';
import { Confinement } from './lifecycle/confinement.js';
import { Lifecycle } from './lifecycle/lifecycle.js';
import { Listing } from './lifecycle/listing.js';
import { Problems } from './lifecycle/problems.js';
import { ResourceWatches } from './lifecycle/resource-watches.js';
import { CallLog } from './log/call-log.js';
import { Events, type ReportError } from './log/events.js';
import { PluginLog } from './log/plugin-log.js';
import type { HostOptions } from './options.js';
import { Packages } from './packages/packages.js';
import { SwitchQueue } from './packages/switch-queue.js';
import { Questions } from './questions/questions.js';
import { CredentialLocks } from './settings/credential-locks.js';
import { Providers } from './settings/providers.js';
import { Secrets } from './settings/secrets.js';
import { Database } from './store/database.js';
import { openHome } from './store/home.js';
import { LogWriter } from './store/log-writer.js';
import { Preferences } from './store/preferences.js';
import { Workspace } from './store/workspace.js';
import { Descriptions } from './views/describe.js';

/**
 * Builds the host's services, from the bottom layer up. Only this file and `host.ts` see all of them: each service
 * declares the ones that it uses, and the public API hands none of them out.
 */
// oxlint-disable-next-line typescript/explicit-function-return-type -- With no name for the whole, nothing can depend on it.
export function wire(options: HostOptions, closing: AbortSignal) {
  const { env = process.env, locale = 'en', clock = systemClock } = options;
  setMaxListeners(0, closing);
  const events = new Events();
  const report: ReportError = (error) => events.emit({ type: 'error', error: toErrorInfo(error) });
  const home = openHome(options.home);
  const database = new Database(home);
  const preferences = new Preferences(database);
  const workspace = new Workspace(home.tmp, database);
  const logWriter = new LogWriter(database, report);
  const pythonCache = {
    get: () => preferences.get<string>('cache:python'),
    set: (text: string) => preferences.set('cache:python', text),
  };
  const runtimes = createRuntimes({ env, clock, pythonCache, custom: options.runtimes });
  const base = {
    ...options,
    env,
    network: { proxyEnv: env, ...options.network },
    locale,
    clock,
    closing,
    events,
    report,
    home,
    database,
    preferences,
    workspace,
    logWriter,
    runtimes,
  };

  const secrets = new Secrets(base);
  const providers = new Providers({ ...base, secrets });
  const packages = new Packages(base);
  const registry = new Registry({ ...base, packages });
  const stored = {
    ...base,
    secrets,
    providers,
    packages,
    registry,
    configurations: new Configurations({ ...base, secrets, providers }),
    scanned: new ScannedFolders({ preferences, registry }),
    catalog: new Catalog(base),
    credentialLocks: new CredentialLocks(base),
    problems: new Problems(base),
    questions: new Questions(base),
    pluginLog: new PluginLog(base),
    callLog: new CallLog(base),
    assets: new AssetLibrary(base),
  };

  const starting = { ...stored, confinement: new Confinement(base), channels: new Channels(stored) };
  const lifecycle = new Lifecycle({
    ...stored,
    startRun: async (request) => (await import('./lifecycle/start-run.js')).startRun(starting, request),
  });
  const running = {
    ...starting,
    lifecycle,
    listing: new Listing({ ...stored, lifecycle }),
    resourceWatches: new ResourceWatches({ ...stored, lifecycle }),
    inFlight: new InFlight(),
    switches: new SwitchQueue(),
  };
  const approvalShares = new Shares('approval');
  return {
    ...running,
    descriptions: new Descriptions(running),
    uninstaller: new Uninstaller(running),
    callTool: createPipeline({
      ...running,
      inputChecks: new InputChecks(stored),
      approvalShares,
      heldApprovals: new HeldApprovals({ ...base, approvalShares }),
    }),
  };
}
