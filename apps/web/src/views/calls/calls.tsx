import { stringifyJson } from '@plugyard/core';
import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useOperation } from '../../api/queries.js';
import { client } from '../../api/request.js';
import type { Call } from '../../api/types.js';
import { Empty, Loaded } from '../../ui/feedback.js';
import { formatDuration, formatTime } from '../../ui/format.js';
import { NoMatch, OlderPager, PAGE_SIZE, useListState } from '../../ui/lists.js';
import { Outcome } from '../../ui/outcome.js';
import { View } from '../../ui/view.js';
import { Approvals } from './approvals.js';
import { CallDialog } from './call-dialog.js';
import { ActivityChart } from './chart.js';
import { Filters, useFilters } from './filters.js';

/** `?call=ID` in the address opens that call, so that other views can link to it. */
export function CallsView(): ReactNode {
  const list = useListState();
  const filters = useFilters(list);
  const before = Number(list.get('before')) || undefined;
  const calls = useOperation('calls.list', { ...filters, before, limit: PAGE_SIZE + 1 });
  const activity = useOperation('browse.activity', filters).data;
  const opened = Number(list.get('call'));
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
              <CallTable calls={found.slice(0, PAGE_SIZE)} onOpen={({ id }) => list.show('call', id)} />
              <OlderPager
                list={list}
                found={found}
                readNewer={(after, limit) => client.call('calls.list', { ...filters, after, limit })}
              />
            </>
          );
        }}
      </Loaded>
      {opened > 0 && <CallDialog key={opened} id={opened} onClose={() => list.show('call', undefined)} />}
    </View>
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

function NoCalls(): ReactNode {
  return (
    <Empty icon={Activity} title="No calls yet">
      <Link href="/tools">Try a tool</Link>, or connect an agent with <code>plugyard mcp --print-config CLIENT</code>.
    </Empty>
  );
}
