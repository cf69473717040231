import { ChevronLeft, ChevronRight, ChevronsLeft, Search, SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useSearchParams } from 'wouter';
import { Button } from './controls.js';
import { Empty } from './feedback.js';
import { toastError } from './toasts.js';

export const PAGE_SIZE = 20;

/** A list's filters and its place, kept in the address so that Back and a reload return to them. */
export interface ListState {
  get: (name: string) => string | undefined;
  /** A change of filter goes back to the first page. */
  filter: (values: Record<string, string>) => void;
  turnTo: (name: 'offset' | 'before', value: string | number | undefined) => void;
  /** Opens or closes one item, and stays on the page. */
  show: (name: string, id: number | undefined) => void;
  paging: { text: string | undefined; offset: number; limit: number };
}

export function useListState(): ListState {
  const [params, setParams] = useSearchParams();
  const get = (name: string): string | undefined => params.get(name) || undefined;
  const changed = (values: Record<string, string>): string[][] =>
    Object.entries({ ...Object.fromEntries(params), ...values }).filter(([, value]) => value);
  return {
    get,
    filter: (values) =>
      setParams(new URLSearchParams(changed({ ...values, offset: '', before: '' })), { replace: true }),
    turnTo(name, value) {
      setParams(new URLSearchParams(changed({ [name]: String(value || '') })));
      scrollTo(0, 0);
    },
    show: (name, id) => setParams(new URLSearchParams(changed({ [name]: String(id ?? '') })), { replace: true }),
    paging: { text: get('q'), offset: Number(get('offset')) || 0, limit: PAGE_SIZE },
  };
}

/** The key `/` leads here from anywhere on the page. */
export function SearchBox({ label, list }: { label: string; list: ListState }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== '/' || (event.target as Element).closest('input, textarea, select, dialog')) return;
      event.preventDefault();
      input.current?.select();
      input.current?.focus();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <div className="search">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        value={list.get('q') ?? ''}
        onChange={({ target }) => list.filter({ q: target.value })}
      />
      <kbd aria-hidden>/</kbd>
    </div>
  );
}

export function NoMatch(): ReactNode {
  const [, setParams] = useSearchParams();
  return (
    <Empty icon={SearchX} title="Nothing matches" action={<Button onClick={() => setParams({})}>Show all</Button>}>
      Try fewer words, or another filter.
    </Empty>
  );
}

export function Pager({ list, more }: { list: ListState; more: boolean }): ReactNode {
  const { offset, limit } = list.paging;
  if (offset === 0 && !more) return null;
  return (
    <nav className="pager" aria-label="Pages">
      <Button
        repeats
        icon={ChevronLeft}
        disabled={offset === 0}
        onClick={() => list.turnTo('offset', Math.max(offset - limit, 0))}
      >
        Previous
      </Button>
      <span className="muted">Page {Math.ceil(offset / limit) + 1}</span>
      <Button repeats disabled={!more} onClick={() => list.turnTo('offset', offset + limit)}>
        Next <ChevronRight />
      </Button>
    </nav>
  );
}

interface OlderPagerProps<Id> {
  list: ListState;
  /** Read with a limit of one past a page. */
  found: { id: Id }[];
  /** Reads the `limit` items that came next after one, newest first. With it, the pager turns both ways. */
  readNewer?: (after: Id, limit: number) => Promise<{ id: Id }[]>;
}

/** For a list that grows at its top, where an offset would shift. */
export function OlderPager<Id extends string | number>({ list, found, readNewer }: OlderPagerProps<Id>): ReactNode {
  const isNewest = list.get('before') === undefined;
  const more = found.length > PAGE_SIZE;
  if (isNewest && !more) return null;
  async function turnBack(): Promise<void> {
    const newer = (found[0] && (await readNewer?.(found[0].id, PAGE_SIZE + 1))) ?? [];
    list.turnTo('before', newer.length > PAGE_SIZE ? newer[0]?.id : undefined);
  }
  return (
    <nav className="pager" aria-label="Pages">
      <Button icon={ChevronsLeft} disabled={isNewest} onClick={() => list.turnTo('before', undefined)}>
        Newest
      </Button>
      {readNewer && (
        <Button repeats icon={ChevronLeft} disabled={isNewest} onClick={() => void turnBack().catch(toastError)}>
          Newer
        </Button>
      )}
      <Button repeats disabled={!more} onClick={() => list.turnTo('before', found[PAGE_SIZE - 1]?.id)}>
        Older <ChevronRight />
      </Button>
    </nav>
  );
}
