import type { ParamsOf } from '@plugyard/host-daemon/client';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useOperation } from '../../api/queries.js';
import type { Call } from '../../api/types.js';
import { Button, Segments } from '../../ui/controls.js';
import { type ListState, SearchBox } from '../../ui/lists.js';
import { useSettled } from '../../ui/use-settled.js';

/** A search reads the whole log, so it waits for a pause in the typing. */
const TYPING_PAUSE_MS = 250;

/** The query that the address stands for. Its times are the browser's, whose zone may not be the daemon's. */
export function useFilters(list: ListState): ParamsOf<'browse.activity'> {
  const typed = list.get('q');
  const text = useSettled(typed, TYPING_PAUSE_MS, typed);
  const time = (name: string): string | undefined => new Date(list.get(name) ?? '').toJSON() ?? undefined;
  const outcome = list.get('outcome');
  return {
    text,
    instance: list.get('instance'),
    tool: list.get('tool'),
    caller: list.get('caller'),
    since: time('since'),
    until: time('until'),
    failed: outcome ? outcome === 'failed' : undefined,
  };
}

export function Filters({ list, recent }: { list: ListState; recent: Call[] }): ReactNode {
  // The whole list of plugins, or of callers, is read only when its filter is used.
  const [wanted, setWanted] = useState<string[]>([]);
  const instances = useOperation('instances.list', {}, { enabled: wanted.includes('instance') }).data;
  const callers = useOperation('browse.callers', {}, { enabled: wanted.includes('caller') }).data;
  const tool = list.get('tool');

  function choice(name: 'instance' | 'caller', label: string, all: string[] | undefined): ReactNode {
    const want = (): void => setWanted([...new Set([...wanted, name])]);
    const options = new Set([...(all ?? recent.map((call) => call[name])), list.get(name)].filter(Boolean));
    return (
      <select
        aria-label={label}
        value={list.get(name) ?? ''}
        onPointerEnter={want}
        onFocus={want}
        onChange={({ target }) => list.filter({ [name]: target.value, ...(name === 'instance' && { tool: '' }) })}
      >
        <option value="">All {label.toLowerCase()}s</option>
        {[...options].map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    );
  }

  const time = (name: 'since' | 'until', label: string): ReactNode => (
    <label className="time-filter">
      <span className="help">{label}</span>
      <input
        type="datetime-local"
        value={list.get(name) ?? ''}
        onChange={({ target }) => list.filter({ [name]: target.value })}
      />
    </label>
  );

  return (
    <>
      <div className="toolbar">
        <SearchBox label="Search calls" list={list} />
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
      <div className="toolbar">
        {choice(
          'instance',
          'Plugin',
          instances?.map(({ id }) => id),
        )}
        {choice('caller', 'Caller', callers)}
        {time('since', 'From')}
        {time('until', 'Until')}
      </div>
    </>
  );
}
