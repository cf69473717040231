import { ASSET_URI_PREFIX, type ContentBlock, type ResourceContents } from '@plugyard/core';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOperation } from '../../api/queries.js';
import { Button } from '../../ui/controls.js';
import { Dialog, DialogButton } from '../../ui/dialog.js';
import { Loaded } from '../../ui/feedback.js';
import { Row, Value } from '../../ui/view.js';
import { AssetPreview } from '../assets/preview.js';
import { saveBytes } from '../assets/transfers.js';

/** One part of a result or of a prompt, from the instance `id`. */
export function Block({ id, block }: { id: string; block: ContentBlock }): ReactNode {
  if (block.type === 'text') return <Value value={block.text} />;
  if (block.type === 'resource') return <Contents {...block.resource} />;
  if (block.type !== 'resource_link') return <Inline {...block} name={block.type} />;
  const { uri, title, name } = block;
  if (uri.startsWith(ASSET_URI_PREFIX)) return <Stored id={uri.slice(ASSET_URI_PREFIX.length)} />;
  return (
    <ul className="list compact">
      <Row title={title ?? name} detail={<code>{uri}</code>}>
        <ReadButton id={id} uri={uri} name={title ?? name} />
      </Row>
    </ul>
  );
}

export function Contents({ uri, mimeType = '', text, blob = '' }: ResourceContents): ReactNode {
  const name = /[^/:]+$/.exec(uri)?.[0] ?? 'resource';
  const bytes = (): BlobPart => text ?? Uint8Array.from(atob(blob), (letter) => letter.charCodeAt(0));
  return (
    <div className="section">
      <div className="cluster">
        <code className="help grow">{[uri, mimeType].filter(Boolean).join(' · ')}</code>
        <Button
          look="quiet"
          icon={Download}
          aria-label={`Download ${name}`}
          onClick={() => saveBytes([bytes()], name)}
        />
      </div>
      {text === undefined ? <Inline mimeType={mimeType} data={blob} name={name} /> : <Value value={text} />}
    </div>
  );
}

export function Inline({ mimeType, data, name }: { mimeType: string; data: string; name: string }): ReactNode {
  const src = `data:${mimeType};base64,${data}`;
  if (mimeType.startsWith('image/')) return <img className="result-image" src={src} alt={name} />;
  if (mimeType.startsWith('audio/')) return <audio controls src={src} aria-label={name} />;
  return <p className="muted">It is not text, and has no preview.</p>;
}

/** A block that has become an asset. Its card comes after the blocks, and says so if it has been deleted. */
function Stored({ id }: { id: string }): ReactNode {
  const asset = useOperation('assets.get', { id }).data;
  return asset && /^(image|audio|video)\//.test(asset.mimeType) && <AssetPreview {...asset} />;
}

export function ReadButton({ id, uri, name }: { id: string; uri: string; name: string }): ReactNode {
  const dialog = (onClose: () => void): ReactNode => (
    <Dialog title={name} isWide onClose={onClose}>
      <Resource id={id} uri={uri} />
    </Dialog>
  );
  return (
    <DialogButton aria-label={`Read ${name}`} dialog={dialog}>
      Read
    </DialogButton>
  );
}

function Resource(params: { id: string; uri: string }): ReactNode {
  return (
    <Loaded query={useOperation('content.readResource', params, { staleTime: 'static' })}>
      {({ contents }) => contents.map((part, index) => <Contents key={index} {...part} />)}
    </Loaded>
  );
}
