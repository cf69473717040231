import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAction, useOperation } from '../../api/queries.js';
import type { PluginInfo } from '../../api/types.js';
import { TextField, Toggle } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Note } from '../../ui/feedback.js';
import { counted } from '../../ui/format.js';
import { Row, Section } from '../../ui/view.js';

const SOURCES = { instance: 'its own', home: "the home's", default: 'default' };

export function LimitsTab(info: PluginInfo): ReactNode {
  const { id, limits } = info;
  const idleState = describeIdle(info);
  return (
    <>
      {idleState && <Note tone="plain">{idleState}</Note>}
      <Section
        title="Limits"
        help="Its own value outranks the home's."
        action={<Link href="/system/settings">The home's values</Link>}
        list="roomy"
      >
        {limits.map(({ key, label, description, value, source }) => (
          <Row key={key} title={<strong>{label}</strong>} detail={description}>
            <span className="help">{SOURCES[source]}</span>
            <span className="setting-value">{value?.toLocaleString() ?? 'not set'}</span>
            <ActionButton
              button={{ children: 'Change', 'aria-label': `Change ${label}` }}
              title="Change a limit"
              verb="Save"
              operation="plugins.setLimit"
              params={(field) => ({ id, key, value: field('value').trim() })}
              said={() => 'Saved.'}
            >
              <TextField
                label={label}
                name="value"
                inputMode="numeric"
                defaultValue={source === 'instance' ? value : undefined}
                help={`${description} Leave it empty for the home's value.`}
              />
            </ActionButton>
          </Row>
        ))}
      </Section>
      <Placement {...info} />
    </>
  );
}

function describeIdle({ kind, status, channel, limits }: PluginInfo): string | undefined {
  if (channel || (kind !== 'mcp-stdio' && kind !== 'mcp-http')) return undefined;
  if (status === 'ready') return 'It is idle, and holds no memory. Its tools stay listed, and the next call starts it.';
  if (status !== 'running') return undefined;
  const minutes = limits.find(({ key }) => key === 'idleMinutes')?.value;
  if (!minutes) return 'It is running, and is never stopped for being idle.';
  return `It is running. It is stopped after ${counted(minutes, 'minute')} without use, unless a client that has used it is still connected, or it listens on a port.`;
}

function Placement({ id, remote }: PluginInfo): ReactNode {
  const hasQueue = useOperation('workers.status', {}).data?.queue !== undefined;
  const set = useAction('plugins.setRemote');
  if (!hasQueue && !remote) return null;
  return (
    <ul className="list">
      <Row title={<strong>Run it on the workers</strong>} detail={remote?.detail}>
        <Toggle
          label="Run it on the workers"
          isOn={remote !== undefined}
          busy={set.isPending}
          onChange={(isOn) => set.mutate({ id, remote: isOn })}
        />
      </Row>
    </ul>
  );
}
