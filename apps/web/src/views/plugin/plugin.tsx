import { PlugyardError, type Remedy } from '@plugyard/core';
import type { ReactNode } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import { useAction, useOperation } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { PluginInfo } from '../../api/types.js';
import { pinIfPlain } from '../../install/pin.js';
import { Button } from '../../ui/controls.js';
import { ActionDialog } from '../../ui/dialog.js';
import { Loaded, Note } from '../../ui/feedback.js';
import { Enforcement, UnconfinedConsent } from '../../ui/permissions.js';
import { Monogram, Status } from '../../ui/plugin-parts.js';
import { toastError } from '../../ui/toasts.js';
import { Tabs, View } from '../../ui/view.js';
import { SecondStep } from '../first-steps.js';
import { PluginActions } from './actions.js';
import { ChannelTab } from './channel.js';
import { ContentTab } from './content.js';
import { InstancesTab } from './instances.js';
import { LimitsTab } from './limits.js';
import { LogTab } from './log.js';
import { OverviewTab } from './overview.js';
import { PermissionsTab } from './permissions.js';
import { ReviewDialog } from './review.js';
import { SettingsTab } from './settings.js';
import { SetupSteps } from './setup-steps.js';
import { SignInDialog } from './sign-in.js';
import { ToolsTab } from './tools.js';

const TABS = [
  { path: undefined, label: 'Overview', Tab: OverviewTab },
  { path: 'settings', label: 'Settings', Tab: SettingsTab },
  { path: 'channel', label: 'Channel', Tab: ChannelTab, applies: ({ channel }: PluginInfo) => channel !== undefined },
  { path: 'permissions', label: 'Permissions', Tab: PermissionsTab },
  { path: 'tools', label: 'Tools', Tab: ToolsTab },
  {
    path: 'content',
    label: 'Prompts and resources',
    Tab: ContentTab,
    applies: ({ kind }: PluginInfo) => kind.startsWith('mcp'),
  },
  { path: 'limits', label: 'Limits', Tab: LimitsTab },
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
  const tabs = TABS.filter(({ applies }) => applies?.(info) ?? true);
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
      <Review {...info} />
      {!info.detail && <SecondStep />}
      <Tabs
        label="Plugin"
        tabs={tabs.map(({ path, label }) => ({ href: `/plugins/${id}${path ? `/${path}` : ''}`, label }))}
      />
      <Tab {...info} />
      <Setup {...info} />
      <SignIn {...info} />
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
  const opener = (query: string, label: string): ReactNode => (
    <Link href={`${location}?${query}`} className="button" data-look="primary">
      {label}
    </Link>
  );
  const step =
    status === 'needs-sign-in'
      ? opener('sign-in', 'Sign in')
      : (status === 'needs-setup' || remedy?.action === 'setup') && opener('setup', 'Set up');
  const mayRetry = status === 'failed' || status === 'needs-owner';
  return (
    <Note
      tone={status === 'disabled' && !gaveUp ? 'plain' : 'warn'}
      remedy={step || remedy?.action === 'inspect' ? undefined : remedy}
      action={step || (mayRetry && <Retry id={id} />)}
    >
      <p className="lines">{detail}</p>
      {mayRetry && problem?.hint && <p className="muted lines">{problem.hint}</p>}
    </Note>
  );
}

function Retry({ id }: { id: string }): ReactNode {
  const enable = useAction('plugins.enable', {
    onDone: ({ problem }) => problem && toastError(PlugyardError.from(problem)),
  });
  return (
    <Button busy={enable.isPending} onClick={() => enable.mutate({ id })}>
      Try again
    </Button>
  );
}

/** `?setup` in the address opens it, so that an install and the list can both lead here. */
function Setup(info: PluginInfo): ReactNode {
  const { id, channel } = info;
  const listTools = useAction('tools.overview', { showsError: true, onDone: () => void pinIfPlain(id) });
  const [params] = useSearchParams();
  const [location, navigate] = useLocation();
  if (!params.has('setup')) return null;
  function close(isComplete: boolean): void {
    // A plugin names its tools when it first starts, which for a new instance is now.
    listTools.mutate({ id });
    navigate(isComplete && channel === 'whatsapp' ? `/plugins/${id}/channel` : location, { replace: true });
  }
  return <SetupSteps id={id} title={`Set up ${titleOf(info)}`} onClose={close} />;
}

/** `?review` in the address opens its dialog. */
function Review(info: PluginInfo): ReactNode {
  const [params, setParams] = useSearchParams();
  const hasChanged = info.tools.some(({ isChanged }) => isChanged);
  return (
    <>
      {info.reviewDue && (
        <Note
          tone={hasChanged ? 'warn' : 'accent'}
          action={<Button onClick={() => setParams({ review: '' })}>Review its tools</Button>}
        >
          {hasChanged
            ? 'Some of its tools have changed since you accepted them, so they ask first.'
            : 'It marks some of its tools as read-only. They ask first until you accept that.'}
        </Note>
      )}
      {params.has('review') && (
        <ReviewDialog id={info.id} name={titleOf(info)} onClose={() => setParams({}, { replace: true })} />
      )}
    </>
  );
}

/** `?sign-in` in the address opens it. */
function SignIn(info: PluginInfo): ReactNode {
  const [params, setParams] = useSearchParams();
  if (!params.has('sign-in')) return null;
  return <SignInDialog id={info.id} name={titleOf(info)} onClose={() => setParams({}, { replace: true })} />;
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
