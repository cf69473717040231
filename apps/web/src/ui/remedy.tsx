import { OFFICIAL_REGISTRY, type Remedy } from '@plugyard/core';
import type { OperationName, ParamsOf } from '@plugyard/host-daemon/client';
import { describeRemedy } from '@plugyard/host-daemon/remedies';
import type { ReactNode } from 'react';
import { LinkButton, OperationButton } from './controls.js';

const LISTS = {
  plugins: ['/', 'See what is installed'],
  assets: ['/assets', 'See the assets'],
  sources: ['/market/sources', 'See the sources'],
  runs: ['/workflows', 'See the runs'],
} as const;

/**
 * An error's next step. What is harmless is done at a press. What deletes or allows something is a link to the screen
 * that explains it. An action that has no case here leads to its plugin, or is worded as a command if it names none.
 */
export function RemedyButton({ remedy }: { remedy: Remedy }): ReactNode {
  switch (remedy.action) {
    case 'setup':
      return link(`/plugins/${remedy.instance}?setup`, 'Set it up');
    case 'login':
      return link(`/plugins/${remedy.instance}?sign-in`, 'Sign in');
    case 'enable':
      if (remedy.unconfined) return link(`/plugins/${remedy.instance}?unconfined`, 'Run it without a jail…');
      return run('Turn it on', 'plugins.enable', { id: remedy.instance });
    case 'disable':
      return run('Turn it off', 'plugins.disable', { id: remedy.instance });
    case 'run-locally':
      return run('Run it here', 'plugins.setRemote', { id: remedy.instance, remote: false });
    case 'scan':
      return run('Scan', 'plugins.scan', {});
    case 'pair':
      return link(`/plugins/${remedy.instance}/channel`, 'Link it');
    case 'show-log':
      return link(`/plugins/${remedy.instance}/log`, 'Open its log');
    case 'grant':
    case 'unbind':
      return link(`/plugins/${remedy.instance}/permissions`, 'Open its permissions');
    case 'unmask':
      return link(`/plugins/${remedy.instance}/settings`, 'Choose what is masked');
    case 'update':
    case 'uninstall':
      return link(`/plugins/${remedy.plugin}`, `Open ${remedy.plugin}`);
    case 'set-tool':
      return link(`/tools/${remedy.tool}`, 'Open the tool');
    case 'set-timeout':
      return link(`/tools/${remedy.tool}?timeout`, 'Give it more time');
    case 'list-tools':
      return link(remedy.instance ? `/plugins/${remedy.instance}/tools` : '/tools', 'See the tools');
    case 'set-config':
      return link(`/system/settings?edit=${remedy.key}`, 'Change the setting');
    case 'set-provider':
      return link('/system', 'Set up a provider');
    case 'list':
      return link(...(LISTS[remedy.of] as readonly [string, string]));
    case 'export-asset':
      return link('/assets', 'See the assets');
    case 'answer-approval':
    case 'show-approvals':
      return link('/calls', 'See what is waiting');
    case 'search':
      return link('/market', 'Open the market');
    case 'add-source':
      if (remedy.source === OFFICIAL_REGISTRY.name)
        return run('Add the MCP Registry', 'sources.add', OFFICIAL_REGISTRY);
      return link('/market/sources', 'Add a source');
    case 'move-key':
      return link('/system/backup', 'Open the key');
    case 'check-home':
      return link('/system/health', 'Open the checks');
    case 'start-worker':
      return link('/system/workers', 'See the workers');
    case 'retry':
      // The other options are asked for by the dialog that makes the request.
      return remedy.with === 'from' && link('/market', 'Choose one in the market');
    default:
      return fallback(remedy);
  }
}

function fallback(remedy: Remedy): ReactNode {
  if ('instance' in remedy && remedy.instance) return link(`/plugins/${remedy.instance}`, `Open ${remedy.instance}`);
  return <p className="muted">This needs a terminal. {describeRemedy(remedy)}</p>;
}

function link(href: string, label: string): ReactNode {
  return <LinkButton href={href}>{label}</LinkButton>;
}

function run<Name extends OperationName>(label: string, operation: Name, params: ParamsOf<Name>): ReactNode {
  return (
    <OperationButton operation={operation} params={params}>
      {label}
    </OperationButton>
  );
}
