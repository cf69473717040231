import type { ReactNode } from 'react';
import { useAction } from '../api/queries.js';
import type { InstalledEntry, PluginInfo, Tool } from '../api/types.js';
import { Toggle } from './controls.js';
import { Badge, type Tone } from './feedback.js';
import { toastError } from './toasts.js';
import { PlugyardError } from '@plugyard/core';

const STATUSES: Record<InstalledEntry['status'], [string, Tone]> = {
  running: ['Running', 'good'],
  ready: ['Ready', 'plain'],
  starting: ['Starting', 'accent'],
  restarting: ['Restarting', 'warn'],
  failed: ['Failed to start', 'bad'],
  'needs-setup': ['Needs setup', 'warn'],
  'needs-owner': ['Needs you', 'warn'],
  'needs-sign-in': ['Needs sign-in', 'warn'],
  'awaiting-consent': ['Awaits consent', 'warn'],
  disabled: ['Off', 'plain'],
  broken: ['Broken', 'bad'],
};

export const KIND_NAMES: Record<PluginInfo['kind'], string> = {
  module: 'In-process',
  script: 'Script',
  'mcp-stdio': 'MCP server',
  'mcp-http': 'Remote MCP',
};

export function Status({ status, gaveUp }: Pick<InstalledEntry, 'status'> & { gaveUp?: boolean }): ReactNode {
  const [label, tone] = gaveUp ? ['Off after failures', 'bad'] : STATUSES[status];
  return (
    <span className="status" data-tone={tone} data-status={status}>
      {label}
    </span>
  );
}

/** Manifests have no icon, so a plugin gets its first letter, in a colour that its id decides. */
export function Monogram({ id, name, isLarge }: { id: string; name: string; isLarge?: boolean }): ReactNode {
  const hue = Array.from(id).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 359, 7);
  return (
    <span className="monogram" data-large={isLarge} style={{ '--hue': hue } as object} aria-hidden>
      {/[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase()}
    </span>
  );
}

export function PluginToggle({ id, name, status }: Pick<PluginInfo, 'id' | 'name' | 'status'>): ReactNode {
  const enable = useAction('plugins.enable', {
    onDone: ({ problem }) => problem && problem.code !== 'NEEDS_SETUP' && toastError(PlugyardError.from(problem)),
  });
  const disable = useAction('plugins.disable');
  return (
    <Toggle
      label={`Enable ${name}`}
      isOn={enable.isPending || status !== 'disabled'}
      busy={enable.isPending || disable.isPending}
      onChange={(isOn) => (isOn ? enable : disable).mutate({ id })}
    />
  );
}

export function ToolMode({ readOnly, asksFirst }: Pick<Tool, 'readOnly' | 'asksFirst'>): ReactNode {
  if (readOnly) return <Badge tone="good">Read-only</Badge>;
  return asksFirst ? <Badge>Asks first</Badge> : <Badge tone="warn">Runs unasked</Badge>;
}
