import { PlugyardError, type Remedy } from '@plugyard/core';
import type { ResultOf } from '@plugyard/host-daemon/client';
import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { useAction, useOperation } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { PluginInfo } from '../../api/types.js';
import { pinIfPlain } from '../../install/pin.js';
import { Button, LinkButton, OperationButton } from '../../ui/controls.js';
import { ActionDialog } from '../../ui/dialog.js';
import { Note } from '../../ui/feedback.js';
import { Enforcement, UnconfinedConsent } from '../../ui/permissions.js';
import { Monogram, Status } from '../../ui/plugin-parts.js';
import { toastError } from '../../ui/toasts.js';
import { PendingView, Tabs, View } from '../../ui/view.js';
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
  if (!info) return <PendingView title={id} back={BACK} query={query} />;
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
      <ProblemNote {...info} />
      {info.reviewDue && <ReviewNote {...info} />}
      {!info.detail && <SecondStep />}
      <Tabs
        label="Plugin"
        tabs={Object.fromEntries(tabs.map(({ path, label }) => [`/plugins/${id}${path ? `/${path}` : ''}`, label]))}
      />
      <Tab {...info} />
      <Setup {...info} />
      <Dialogs {...info} />
    </View>
  );
}

/** Instances share their plugin's name, so a further one is told by its id. */
function titleOf({ id, plugin, name }: PluginInfo): string {
  return id === plugin ? name : `${name} (${id})`;
}

/** Why the plugin cannot run, with the step that would help. */
function ProblemNote({ id, status, gaveUp, detail, problem }: PluginInfo): ReactNode {
  const [location] = useLocation();
  if (!detail) return null;
  const remedy: Remedy | undefined = gaveUp ? { action: 'enable', instance: id } : problem?.remedy;
  const opener = (query: string, label: string): ReactNode => (
    <LinkButton href={`${location}?${query}`} look="primary">
      {label}
    </LinkButton>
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
  const onDone = ({ problem }: ResultOf<'plugins.enable'>): void => problem && toastError(PlugyardError.from(problem));
  return (
    <OperationButton operation="plugins.enable" params={{ id }} onDone={onDone}>
      Try again
    </OperationButton>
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

function ReviewNote({ tools }: PluginInfo): ReactNode {
  const [, setParams] = useSearchParams();
  const hasChanged = tools.some(({ isChanged }) => isChanged);
  return (
    <Note
      tone={hasChanged ? 'warn' : 'accent'}
      action={<Button onClick={() => setParams({ review: '' })}>Review its tools</Button>}
    >
      {hasChanged
        ? 'Some of its tools have changed since you accepted them, so they ask first.'
        : 'It marks some of its tools as read-only. They ask first until you accept that.'}
    </Note>
  );
}

/** `?review`, `?sign-in` or `?unconfined` in the address opens that dialog, so that a remedy can link to it. */
function Dialogs(info: PluginInfo): ReactNode {
  const { id, name, permissions } = info;
  const [params, setParams] = useSearchParams();
  const onClose = (): void => setParams({}, { replace: true });
  if (params.has('review')) return <ReviewDialog id={id} name={titleOf(info)} onClose={onClose} />;
  if (params.has('sign-in')) return <SignInDialog id={id} name={titleOf(info)} onClose={onClose} />;
  if (!params.has('unconfined')) return null;
  return (
    <ActionDialog
      title={`Run ${name} without a jail?`}
      verb="Run it"
      isDangerous
      operation="plugins.enable"
      params={() => ({ id, unconfined: true })}
      onClose={onClose}
    >
      <Enforcement {...permissions.enforced} />
      <UnconfinedConsent />
    </ActionDialog>
  );
}
