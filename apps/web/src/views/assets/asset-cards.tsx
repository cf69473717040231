import { type Asset, formatBytes } from '@plugyard/core';
import { useQueries } from '@tanstack/react-query';
import { Download, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isNotFound, useAction } from '../../api/queries.js';
import { client } from '../../api/request.js';
import { Button } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { ErrorNote } from '../../ui/feedback.js';
import { formatTime } from '../../ui/format.js';
import { Facts } from '../../ui/view.js';
import { AssetPreview, Thumbnail } from './preview.js';
import { downloadAsset } from './transfers.js';

export function AssetCards({ assets }: { assets: Asset[] }): ReactNode {
  const [openedId, setOpened] = useState<string>();
  const opened = assets.find(({ id }) => id === openedId);
  return (
    <>
      <ul className="cards small" aria-label="Assets">
        {assets.map((asset) => (
          <li key={asset.id} className="card asset">
            <Thumbnail {...asset} />
            <div className="identity">
              <div className="grow">
                <button type="button" className="row-link" onClick={() => setOpened(asset.id)}>
                  {asset.name}
                </button>
                <p className="help">{formatBytes(asset.size)}</p>
              </div>
              <Button
                look="quiet"
                icon={Download}
                aria-label={`Download ${asset.name}`}
                onClick={() => void downloadAsset(asset)}
              />
            </div>
          </li>
        ))}
      </ul>
      {opened && <AssetDialog asset={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

/** For the files of a result, which may have been deleted since. */
export function PresentAssets({ assets }: { assets: Asset[] }): ReactNode {
  const reads = useQueries({
    queries: assets.map(({ id }) => ({ queryKey: ['assets.get', { id }], queryFn: () => findAsset(id) })),
  });
  const deleted = assets.filter((_, index) => reads[index]?.data === null);
  return (
    <>
      <AssetCards assets={reads.flatMap(({ data }) => data ?? [])} />
      {deleted.map(({ id, name }) => (
        <p key={id} className="muted">
          {name} has been deleted.
        </p>
      ))}
    </>
  );
}

function findAsset(id: string): Promise<Asset | null> {
  return client
    .call('assets.get', { id })
    .catch((error: unknown) => (isNotFound(error) ? null : Promise.reject(error)));
}

function AssetDialog({ asset, onClose }: { asset: Asset; onClose: () => void }): ReactNode {
  const { id, name, mimeType, size, origin, createdAt } = asset;
  const [isDeleting, setDeleting] = useState(false);
  const remove = useAction('assets.remove', { said: () => `${name} is deleted.`, onDone: onClose, showsError: true });
  const download = (): void => {
    onClose();
    void downloadAsset(asset);
  };
  return (
    <Dialog
      title={name}
      isWide
      onClose={onClose}
      footer={
        isDeleting ? (
          <>
            <Button look="danger" key="confirm" busy={remove.isPending} onClick={() => remove.mutate({ id })}>
              Delete for good
            </Button>
            <Button autoFocus onClick={() => setDeleting(false)}>
              Keep it
            </Button>
          </>
        ) : (
          <>
            <Button look="quiet" icon={Trash2} onClick={() => setDeleting(true)}>
              Delete
            </Button>
            <Button key="download" look="primary" icon={Download} onClick={download}>
              Download
            </Button>
          </>
        )
      }
    >
      <AssetPreview {...asset} />
      <Facts
        facts={{
          Id: <code>{id}</code>,
          Type: mimeType,
          Size: formatBytes(size),
          From: origin === 'owner' ? 'You' : origin,
          Added: formatTime(createdAt),
        }}
      />
      <ErrorNote error={remove.error} />
    </Dialog>
  );
}
