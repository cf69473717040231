import type { Remedy } from '@plugyard/core';
import type { ReactNode } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import { useAction, useOperation } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { PluginInfo } from '../../api/types.js';
import { ActionDialog } from '../../ui/dialog.js';
import { Loaded, Note } from '../../ui/feedback.js';
import { Enforcement, UnconfinedConsent } from '../../ui/permissions.js';
import { Monogram, Status } from '../../ui/plugin-parts.js';
import { Tabs, View } from '../../ui/view.js';
import { PluginActions } from './actions.js';
import { ChannelTab } from './channel.js';
import { InstancesTab } from './instances.js';
import { LogTab } from './log.js';
import { OverviewTab } from './overview.js';
import { PermissionsTab } from './permissions.js';
import { SettingsTab } from './settings.js';
import { SetupDialog } from './setup-dialog.js';
import { ToolsTab } from './tools.js';

const TABS = [
  { path: undefined, label: 'Overview', Tab: OverviewTab },
  { path: 'settings', label: 'Settings', Tab: SettingsTab },
  { path: 'channel', label: 'Channel', Tab: ChannelTab },
  { path: 'permissions', label: 'Permissions', Tab: PermissionsTab },
  { path: 'tools', label: 'Tools', Tab: ToolsTab },
  { path: 'instances', label: 'Instances', Tab: InstancesTab },
  { path: 'log', label: 'Log', Tab: LogTab },
];

const BACK = { href: '/', label: 'Installed' };

export function PluginView({ id, tab }: { id: string; tab: string | undefined }): ReactNode {
  const query = useOperation('browse.plugin', { id, locale });
  const info = query.data;
  if (!info) {
    return (
      <View title={id} back={BACK}>
        <Loaded query={query}>{() => null}</Loaded>
      </View>
    );
  }
  const tabs = TABS.filter(({ path }) => path !== 'channel' || info.channel);
  const Tab = tabs.find(({ path }) => path === tab)?.Tab ?? OverviewTab;
  return (
    <View
      title={titleOf(info)}
      lead={info.description}
      picture={<Monogram id={info.plugin} name={info.name} isLarge />}
      badge={<Status {...info} />}
      back={BACK}
      actions={<PluginActions {...info} />}
    >
      <Obstacle {...info} />
      <Tabs
        label="Plugin"
        tabs={tabs.map(({ path, label }) => ({ href: `/plugins/${id}${path ? `/${path}` : ''}`, label }))}
      />
      <Tab {...info} />
      <Setup {...info} />
      <Unconfine {...info} />
    </View>
  );
}

/** Instances share their plugin's name, so a further one is told by its id. */
function titleOf({ id, plugin, name }: PluginInfo): string {
  return id === plugin ? name : `${name} (${id})`;
}

function Obstacle({ id, status, gaveUp, detail, problem }: PluginInfo): ReactNode {
  const [location] = useLocation();
  if (!detail) return null;
  const remedy: Remedy | undefined = gaveUp ? { action: 'enable', instance: id } : problem?.remedy;
  const needsSetup = status === 'needs-setup' || remedy?.action === 'setup';
  const setUp = (
    <Link href={`${location}?setup`} className="button" data-look="primary">
      Set up
    </Link>
  );
  return (
    <Note
      tone={status === 'disabled' && !gaveUp ? 'plain' : 'warn'}
      remedy={needsSetup ? undefined : remedy}
      action={needsSetup && setUp}
    >
      <p className="lines">{detail}</p>
    </Note>
  );
}

/** `?setup` in the address opens it, so that an install and the list can both lead here. */
function Setup(info: PluginInfo): ReactNode {
  const { id, channel } = info;
  const listTools = useAction('tools.overview', { showsError: true });
  const [params] = useSearchParams();
  const [location, navigate] = useLocation();
  if (!params.has('setup')) return null;
  function close(isComplete: boolean): void {
    // A plugin names its tools when it first starts, which for a new instance is now.
    listTools.mutate({ id });
    navigate(isComplete && channel === 'whatsapp' ? `/plugins/${id}/channel` : location, { replace: true });
  }
  return <SetupDialog id={id} title={`Set up ${titleOf(info)}`} kind="setup" onClose={close} />;
}

/** `?unconfined` in the address opens it, for the remedy of a plugin that finds no jail. */
function Unconfine({ id, name, permissions }: PluginInfo): ReactNode {
  const [params, setParams] = useSearchParams();
  if (!params.has('unconfined')) return null;
  return (
    <ActionDialog
      title={`Run ${name} without a jail?`}
      verb="Run it"
      isDangerous
      operation="plugins.enable"
      params={() => ({ id, unconfined: true })}
      onClose={() => setParams({}, { replace: true })}
    >
      <Enforcement {...permissions.enforced} />
      <UnconfinedConsent />
    </ActionDialog>
  );
}
