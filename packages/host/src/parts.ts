import { AssetLibrary } from './assets/library.js';
import { CallLog } from './calls/call-log.js';
import { InFlight } from './calls/in-flight.js';
import { ToolLists } from './calls/tool-lists.js';
import { Turns } from './calls/turns.js';
import type { Context } from './context.js';
import { Packages } from './installs/packages.js';
import { Channels } from './instances/channels.js';
import { Confinement } from './instances/confinement.js';
import { Fleet } from './instances/fleet.js';
import { PluginLog } from './instances/plugin-log.js';
import { Registry } from './instances/registry.js';
import { Configurations } from './settings/configuration.js';
import { Providers } from './settings/providers.js';
import { Secrets } from './settings/secrets.js';

/** The host's inner parts. The public API is written on these, and hands none of them out. */
export interface Parts {
  context: Context;
  packages: Packages;
  registry: Registry;
  secrets: Secrets;
  providers: Providers;
  configurations: Configurations;
  confinement: Confinement;
  channels: Channels;
  toolLists: ToolLists;
  log: PluginLog;
  fleet: Fleet;
  callLog: CallLog;
  inFlight: InFlight;
  turns: Turns;
  assets: AssetLibrary;
}

export function createParts(context: Context): Parts {
  const packages = new Packages(context);
  const secrets = new Secrets(context);
  const providers = new Providers(context, secrets);
  const registry = new Registry(context, packages);
  const shared = {
    context,
    registry,
    channels: new Channels(context, registry),
    configurations: new Configurations(context, secrets, providers),
    confinement: new Confinement(context),
    toolLists: new ToolLists(context),
    log: new PluginLog(context),
  };
  return {
    ...shared,
    packages,
    secrets,
    providers,
    fleet: new Fleet(shared),
    callLog: new CallLog(context),
    inFlight: new InFlight(),
    turns: new Turns(context),
    assets: new AssetLibrary(context),
  };
}
