import { OFFICIAL_REGISTRY } from '@plugyard/core';
import { Check, RefreshCw, Store } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useOperation } from '../api/queries.js';
import { locale } from '../api/request.js';
import type { Listing } from '../api/types.js';
import { previewSource, previewUpdate } from '../install/install.js';
import { InstallFrom } from '../install/install-from.js';
import { Button, LinkButton } from '../ui/controls.js';
import { Empty, Loaded, Note } from '../ui/feedback.js';
import { NoMatch, Pager, SearchBox, useListState } from '../ui/lists.js';
import { Monogram } from '../ui/plugin-parts.js';
import { RemedyButton } from '../ui/remedy.js';
import { Tabs, View } from '../ui/view.js';

const PENDING_POLL_MS = 1000;

export function MarketFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <View title="Market" lead="You see what a plugin asks for before any of it runs." actions={<InstallFrom />}>
      <Tabs label="Market" tabs={{ '/market': 'Plugins', '/market/sources': 'Sources' }} />
      {children}
    </View>
  );
}

export function MarketView(): ReactNode {
  const list = useListState();
  const source = list.get('source');
  const sources = useOperation('sources.list', {}).data;
  const reread = useAction('browse.updates');
  const market = useOperation(
    'browse.market',
    { ...list.paging, source, locale },
    { refetchInterval: ({ state }) => (reread.isPending || state.data?.pending.length ? PENDING_POLL_MS : false) },
  );
  return (
    <MarketFrame>
      <div className="toolbar">
        <SearchBox label="Search the market" list={list} />
        <select
          aria-label="Source"
          value={source ?? ''}
          onChange={({ target }) => list.filter({ source: target.value })}
        >
          <option value="">All sources</option>
          {sources?.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <Button icon={RefreshCw} busy={reread.isPending} onClick={() => reread.mutate({ locale, refresh: true })}>
          Refresh
        </Button>
      </div>
      {sources?.every(({ name, url }) => name !== OFFICIAL_REGISTRY.name && url !== OFFICIAL_REGISTRY.url) && (
        <RegistryOffer />
      )}
      <Loaded query={market}>
        {({ items, more, problems, pending }) => (
          <>
            {pending.map((name) => (
              <Note key={name} tone="plain">
                {name} has not answered yet, so this is what it listed before.
              </Note>
            ))}
            {problems.map((problem) => (
              <Note key={problem.source} tone="warn">
                <p>{problem.source} could not be read, so this is what it listed before.</p>
                <p className="muted">{problem.error.message}</p>
              </Note>
            ))}
            {items.length === 0 ? (
              (list.paging.text ?? source) ? (
                <NoMatch />
              ) : (
                <NoListings />
              )
            ) : (
              <ul className="cards" aria-label="Plugins">
                {items.map((listing) => (
                  <ListingCard key={`${listing.source} ${listing.id}`} {...listing} />
                ))}
              </ul>
            )}
            <Pager list={list} more={more} />
          </>
        )}
      </Loaded>
    </MarketFrame>
  );
}

function RegistryOffer(): ReactNode {
  return (
    <Note tone="plain" action={<RemedyButton remedy={{ action: 'add-source', source: OFFICIAL_REGISTRY.name }} />}>
      The official MCP Registry lists public servers. It is not contacted until you add it.
    </Note>
  );
}

function ListingCard(listing: Listing): ReactNode {
  const { id, plugin = id, name, version, description, source, installed, isInstalled, isUpdate } = listing;
  return (
    <li className="card listing">
      <div className="identity">
        <Monogram id={plugin} name={name} />
        <div className="grow">
          <h2 className="clamp">{name}</h2>
          <p className="help clamp">{id}</p>
        </div>
      </div>
      <p className="muted clamp description">{description}</p>
      <div className="cluster">
        <span className="help grow">
          {version} · {source}
          {installed && !isInstalled && (
            <span className="own-line">
              You have {installed}
              {installed === version && ', from elsewhere'}
            </span>
          )}
        </span>
        {isUpdate && (
          <Button look="primary" aria-label={`Update ${name}`} onClick={() => previewUpdate(plugin)}>
            Update
          </Button>
        )}
        {isInstalled && (
          <LinkButton href={`/plugins/${plugin}`} look="quiet">
            <Check /> Installed
          </LinkButton>
        )}
        {installed && !isInstalled && !isUpdate && (
          <Button aria-label={`Switch to ${name} ${version} from ${source}`} onClick={() => previewSource(id, source)}>
            Switch
          </Button>
        )}
        {!installed && (
          <Button aria-label={`Install ${name}`} onClick={() => previewSource(id, source)}>
            Install
          </Button>
        )}
      </div>
    </li>
  );
}

function NoListings(): ReactNode {
  return (
    <Empty
      icon={Store}
      title="Nothing is listed yet"
      action={<LinkButton href="/market/sources">Add a source</LinkButton>}
    >
      Add an MCP Registry, a Mercury catalog or a Mosael market index, and its plugins show here.
    </Empty>
  );
}
