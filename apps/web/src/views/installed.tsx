import { formatIssue } from '@plugyard/core';
import { FolderOpen, FolderX, Plus, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ParamsOf, ResultOf } from '@plugyard/host-daemon/client';
import { useOperation } from '../api/queries.js';
import { locale } from '../api/request.js';
import type { InstalledEntry } from '../api/types.js';
import { previewScanned, previewUpdate } from '../install/install.js';
import { Button, Copyable, LinkButton, OperationButton, Segments } from '../ui/controls.js';
import { Loaded, Note } from '../ui/feedback.js';
import { counted } from '../ui/format.js';
import { NoMatch, Pager, SearchBox, useListState } from '../ui/lists.js';
import { KIND_NAMES, Monogram, PluginToggle, Status } from '../ui/plugin-parts.js';
import { Row, View } from '../ui/view.js';
import { FirstSteps, SecondStep } from './first-steps.js';

export function InstalledView(): ReactNode {
  const list = useListState();
  const only = list.get('only') as ParamsOf<'browse.installed'>['only'];
  const installed = useOperation('browse.installed', { ...list.paging, only, locale });
  const updates = useOperation('browse.updates', { locale }).data ?? [];
  const { counts, folder, replaceable } = installed.data ?? {};
  const total = counts && counts.on + counts.attention + counts.off;
  return (
    <View
      title="Installed"
      lead="The plugins that your agents can use."
      actions={
        <>
          <OperationButton icon={RefreshCw} operation="plugins.scan" params={{}} said={scanSummary}>
            Scan
          </OperationButton>
          <LinkButton href="/add" look="primary">
            <Plus /> Add a server
          </LinkButton>
        </>
      }
    >
      {total !== undefined && total > 0 && <SecondStep />}
      <div className="toolbar" hidden={total === 0}>
        <SearchBox label="Search installed plugins" list={list} />
        <Segments
          label="Status"
          value={only ?? ''}
          onChange={(value) => list.filter({ only: value })}
          options={[
            { value: '', label: 'All', count: total },
            { value: 'attention', label: 'Needs you', count: counts?.attention },
            { value: 'updates', label: 'Updates', count: updates.length },
            { value: 'off', label: 'Off', count: counts?.off },
          ]}
        />
      </div>
      {replaceable?.map((id) => (
        <Note key={id} tone="warn" action={<Button onClick={() => previewScanned(id)}>Review</Button>}>
          Scan found another version of {id}, which needs your consent.
        </Note>
      ))}
      <Loaded query={installed}>
        {({ items, more }) => {
          if (total === 0) return <FirstSteps />;
          if (items.length === 0) return <NoMatch />;
          return (
            <>
              <ul className="list" aria-label="Plugins">
                {items.map((entry) => (
                  <PluginRow key={`${entry.status === 'broken'} ${entry.id}`} entry={entry} updates={updates} />
                ))}
              </ul>
              <Pager list={list} more={more} />
            </>
          );
        }}
      </Loaded>
      {folder && (
        <p className="cluster help">
          <FolderOpen /> Scan looks for plugins' folders in <Copyable text={folder} what="the folder's path" />
        </p>
      )}
    </View>
  );
}

function PluginRow({ entry, updates }: { entry: InstalledEntry; updates: ResultOf<'browse.updates'> }): ReactNode {
  if (entry.status === 'broken') {
    return (
      <Row
        picture={
          <span className="monogram" data-tone="bad">
            <FolderX />
          </span>
        }
        title={<strong>{entry.id}</strong>}
        detail={<span className="lines">{entry.issues?.map(formatIssue).join('\n') ?? entry.detail}</span>}
      >
        <Status {...entry} />
        <span className="toggle-space" />
      </Row>
    );
  }
  const { id, plugin, name, version, kind, status, description, detail } = entry;
  const isInstalled = status !== 'awaiting-consent';
  const update = updates.find((found) => found.plugin === plugin);
  return (
    <Row
      picture={<Monogram id={plugin} name={name} />}
      title={isInstalled ? name : <strong>{name}</strong>}
      href={isInstalled ? `/plugins/${id}` : undefined}
      beside={
        <span className="help">{[id !== plugin && id, version, KIND_NAMES[kind]].filter(Boolean).join(' · ')}</span>
      }
      detail={<span className="clamp">{(isInstalled && detail) || description}</span>}
    >
      {update && <Button onClick={() => previewUpdate(id)}>Update to {update.version}</Button>}
      {status === 'needs-setup' && <LinkButton href={`/plugins/${id}?setup`}>Set up</LinkButton>}
      {status === 'needs-sign-in' && <LinkButton href={`/plugins/${id}?sign-in`}>Sign in</LinkButton>}
      {entry.reviewDue && <LinkButton href={`/plugins/${id}?review`}>Review its tools</LinkButton>}
      {!isInstalled && <Button onClick={() => previewScanned(id)}>Review</Button>}
      <Status {...entry} />
      {isInstalled ? <PluginToggle {...entry} /> : <span className="toggle-space" />}
    </Row>
  );
}

function scanSummary({ found }: ResultOf<'plugins.scan'>): string {
  const news = (['updated', 'awaiting-consent', 'broken'] as const).flatMap((wanted) => {
    const count = found.filter(({ status }) => status === wanted).length;
    return count > 0 ? `${count} ${wanted.replace('-', ' ')}` : [];
  });
  return `Scanned ${counted(found.length, 'folder')}: ${news.join(', ') || 'nothing new'}.`;
}
