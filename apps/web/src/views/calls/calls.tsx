import { stringifyJson } from '@plugyard/core';
import { Activity, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useOperation } from '../../api/queries.js';
import type { Call } from '../../api/types.js';
import { Button, Segments } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { Empty, ErrorNote, Loaded } from '../../ui/feedback.js';
import { formatDuration, formatTime } from '../../ui/format.js';
import { type ListState, NoMatch, OlderPager, PAGE_SIZE, useListState } from '../../ui/lists.js';
import { Outcome } from '../../ui/outcome.js';
import { Facts, Section, Value, View } from '../../ui/view.js';
import { Approvals } from './approvals.js';
import { ActivityChart } from './chart.js';

export function CallsView(): ReactNode {
  const list = useListState();
  const outcome = list.get('outcome');
  const filters = {
    instance: list.get('instance'),
    tool: list.get('tool'),
    failed: outcome ? outcome === 'failed' : undefined,
  };
  const before = Number(list.get('before')) || undefined;
  const calls = useOperation('calls.list', { ...filters, before, limit: PAGE_SIZE + 1 });
  const activity = useOperation('browse.activity', filters).data;
  const [opened, setOpened] = useState<Call>();
  const isFiltered = Object.values(filters).some((value) => value !== undefined);
  return (
    <View title="Calls" lead="Every call of a tool, as it happens, with secrets masked.">
      <Approvals />
      <Filters list={list} recent={calls.data ?? []} />
      {activity && activity.calls > 0 && <ActivityChart {...activity} />}
      <Loaded query={calls}>
        {(found) => {
          if (found.length === 0) return isFiltered || before ? <NoMatch /> : <NoCalls />;
          return (
            <>
              <CallTable calls={found.slice(0, PAGE_SIZE)} onOpen={setOpened} />
              <OlderPager list={list} found={found} />
            </>
          );
        }}
      </Loaded>
      {opened && <CallDialog opened={opened} onClose={() => setOpened(undefined)} />}
    </View>
  );
}

function Filters({ list, recent }: { list: ListState; recent: Call[] }): ReactNode {
  const [isWanted, setWanted] = useState(false);
  // The whole list of plugins is read only when this filter is used.
  const all = useOperation('instances.list', {}, { enabled: isWanted }).data?.map(({ id }) => id);
  const [instance, tool] = [list.get('instance'), list.get('tool')];
  const instances = new Set([...(all ?? recent.map((call) => call.instance)), instance].filter(Boolean));
  return (
    <div className="toolbar">
      <select
        aria-label="Plugin"
        value={instance ?? ''}
        onPointerEnter={() => setWanted(true)}
        onFocus={() => setWanted(true)}
        onChange={({ target }) => list.filter({ instance: target.value, tool: '' })}
      >
        <option value="">All plugins</option>
        {[...instances].map((id) => (
          <option key={id}>{id}</option>
        ))}
      </select>
      {tool && (
        <Button aria-label={`Show more than ${tool}`} onClick={() => list.filter({ tool: '' })}>
          <code>{tool}</code> <X />
        </Button>
      )}
      <Segments
        label="Outcome"
        value={list.get('outcome') ?? ''}
        onChange={(outcome) => list.filter({ outcome })}
        options={[
          { value: '', label: 'All' },
          { value: 'failed', label: 'Failed' },
          { value: 'fine', label: 'Not failed' },
        ]}
      />
    </div>
  );
}

function CallTable({ calls, onOpen }: { calls: Call[]; onOpen: (call: Call) => void }): ReactNode {
  return (
    <table className="calls list" aria-label="Calls">
      <thead>
        <tr>
          <th>Tool</th>
          <th className="wide-only">Input or error</th>
          <th className="wide-only">Caller</th>
          <th>Took</th>
          <th>Started</th>
        </tr>
      </thead>
      <tbody>
        {calls.map((call) => (
          <tr key={call.id}>
            <td>
              <Outcome status={call.status} />
              <button type="button" className="row-link" onClick={() => onOpen(call)}>
                {call.tool}
              </button>
            </td>
            <td className="wide-only" data-tone={call.status === 'failed' ? 'bad' : 'plain'}>
              {call.error?.message.slice(0, 200) ?? <code>{stringifyJson(call.input).slice(0, 200)}</code>}
            </td>
            <td className="wide-only muted">{call.caller}</td>
            <td>{formatDuration(call.durationMs)}</td>
            <td className="muted">{formatTime(call.startedAt)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function CallDialog({ opened, onClose }: { opened: Call; onClose: () => void }): ReactNode {
  const isOpen = opened.status === 'waiting' || opened.status === 'running';
  const call = useOperation('calls.list', { before: opened.id + 1, limit: 1 }, { enabled: isOpen }).data?.[0] ?? opened;
  const { tool, instance, caller, status, startedAt, durationMs, input, output, error } = call;
  return (
    <Dialog
      title={tool}
      isWide
      onClose={onClose}
      footer={
        <Link href={`/calls?tool=${encodeURIComponent(tool)}`} className="button" onClick={onClose}>
          Show only this tool's calls
        </Link>
      }
    >
      <Facts
        facts={{
          Outcome: <Outcome status={status} hasLabel />,
          Plugin: instance && <Link href={`/plugins/${instance}`}>{instance}</Link>,
          Caller: caller,
          Started: formatTime(startedAt),
          'Answered by': call.alwaysAllowed ? 'Nobody: the tool is always allowed' : call.answeredBy,
          Waited: call.waitedMs !== undefined && formatDuration(call.waitedMs),
          Took: formatDuration(durationMs),
        }}
      />
      <ErrorNote error={error} />
      <Section title="Input">
        <Value value={input} />
      </Section>
      {output !== undefined && (
        <Section title="Output">
          <Value value={output} />
        </Section>
      )}
    </Dialog>
  );
}

function NoCalls(): ReactNode {
  return (
    <Empty icon={Activity} title="No calls yet">
      <Link href="/tools">Try a tool</Link>, or connect an agent with <code>plugyard mcp --print-config CLIENT</code>.
    </Empty>
  );
}
