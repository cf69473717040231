import type { ReactNode } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import { useOperation } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { PluginInfo } from '../../api/types.js';
import { Loaded, Note } from '../../ui/feedback.js';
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
      title={info.name}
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
    </View>
  );
}

function Obstacle({ status, detail }: PluginInfo): ReactNode {
  const [location] = useLocation();
  if (!detail) return null;
  const setUp = (
    <Link href={`${location}?setup`} className="button" data-look="primary">
      Set up
    </Link>
  );
  return (
    <Note
      tone={status === 'disabled' ? 'plain' : 'warn'}
      action={(status === 'needs-setup' || status === 'needs-owner') && setUp}
    >
      <p className="lines">{detail}</p>
    </Note>
  );
}

/** `?setup` in the address opens it, so that an install and the list can both lead here. */
function Setup({ id, name, channel }: PluginInfo): ReactNode {
  const [params] = useSearchParams();
  const [location, navigate] = useLocation();
  if (!params.has('setup')) return null;
  const close = (isComplete: boolean): void =>
    navigate(isComplete && channel === 'whatsapp' ? `/plugins/${id}/channel` : location, { replace: true });
  return <SetupDialog id={id} title={`Set up ${name}`} kind="setup" onClose={close} />;
}
