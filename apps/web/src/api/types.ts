import type { ResultOf } from '@plugyard/host-daemon/client';

/** Names for parts of what the operations give. */
export type PluginInfo = ResultOf<'browse.plugin'>;
export type InstalledEntry = ResultOf<'browse.installed'>['items'][number];
export type Listing = ResultOf<'browse.market'>['items'][number];
export type Preview = ResultOf<'plugins.preview'>;
export type Change = ResultOf<'plugins.previewRollback'>['changes'][number];
export type Grant = ResultOf<'plugins.grant'>[number];
export type Field = ResultOf<'settings.list'>[number];
export type DialogStep = ResultOf<'settings.begin'>;
export type Tool = ResultOf<'tools.get'>;
export type Call = ResultOf<'calls.list'>[number];
export type Activity = ResultOf<'browse.activity'>;
export type Run = ResultOf<'workflows.get'>;
export type Provider = ResultOf<'providers.list'>[number];
export type ChannelStatus = ResultOf<'channels.pair'>;
