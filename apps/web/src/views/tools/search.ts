import type { ResultOf } from '@plugyard/host-daemon/client';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { client, locale } from '../../api/request.js';
import type { ListState } from '../../ui/lists.js';

type Paging = ListState['paging'];
type ToolPage = ResultOf<'browse.tools'>;

/** A page of all tools, or of those that a search finds, best first. */
export function useToolPage(paging: Paging): UseQueryResult<ToolPage> {
  return useQuery({
    queryKey: ['browse.tools', paging],
    queryFn: () => readPage(paging),
    placeholderData: keepPreviousData,
  });
}

async function readPage(paging: Paging): Promise<ToolPage> {
  const { text, offset, limit } = paging;
  const ranked = text ? await client.call('tools.search', { text, limit: offset + limit + 1 }) : [];
  // The ranking knows whole words in the host's language. This list also matches parts of words, and the reader's language.
  if (ranked.length === 0) return client.call('browse.tools', { ...paging, locale });
  const names = ranked.slice(offset, offset + limit).map(({ name }) => name);
  return {
    items: await Promise.all(names.map((name) => client.call('tools.get', { name }))),
    more: ranked.length > offset + limit,
  };
}
