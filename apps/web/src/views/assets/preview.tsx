import { type Asset, formatBytes } from '@plugyard/core';
import { useQuery } from '@tanstack/react-query';
import { File, FileAudio, FileImage, FileText, FileVideo } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { client } from '../../api/request.js';
import { Loaded, Note } from '../../ui/feedback.js';
import { Value } from '../../ui/view.js';
import { linkTo } from './transfers.js';

const MOST_THUMBNAIL_BYTES = 10e6;
const MOST_TEXT_BYTES = 64_000;
const ICONS = { image: FileImage, video: FileVideo, audio: FileAudio, text: FileText, other: File };

export function Thumbnail(asset: Asset): ReactNode {
  const kind = kindOf(asset);
  const Icon = ICONS[kind];
  const icon = <Icon />;
  return (
    <div className="thumbnail">
      {kind === 'image' && asset.size <= MOST_THUMBNAIL_BYTES ? (
        <Media id={asset.id} kind={kind} alt="" fallback={icon} />
      ) : (
        icon
      )}
    </div>
  );
}

/** Video and sound stream by range, and text is read only as far as it is shown, so size does not matter. */
export function AssetPreview(asset: Asset): ReactNode {
  const kind = kindOf(asset);
  const none = <Note tone="plain">This file has no preview. Download it to open it.</Note>;
  if (kind === 'other' || asset.size === 0) return none;
  if (kind === 'text') return <TextStart {...asset} />;
  return (
    <div className="media">
      <Media id={asset.id} kind={kind} alt={asset.name} fallback={none} />
    </div>
  );
}

function Media(props: { id: string; kind: 'image' | 'video' | 'audio'; alt: string; fallback: ReactNode }): ReactNode {
  const { id, kind: Kind, alt, fallback } = props;
  const [hasFailed, setFailed] = useState(false);
  const link = useQuery({ queryKey: ['link', id, alt], queryFn: () => linkTo(id), staleTime: 'static', gcTime: 0 });
  if (hasFailed || link.error) return fallback;
  if (!link.data) return null;
  const source = { src: link.data, onError: () => setFailed(true) };
  return Kind === 'image' ? (
    <img {...source} alt={alt} loading="lazy" />
  ) : (
    <Kind {...source} controls aria-label={alt} />
  );
}

function TextStart({ id, size }: Asset): ReactNode {
  const headers = { range: `bytes=0-${MOST_TEXT_BYTES - 1}` };
  const query = useQuery({
    queryKey: ['text', id],
    queryFn: () => client.text(`/api/assets/${id}/content`, { headers }),
    staleTime: 'static',
  });
  return (
    <>
      <Loaded query={query}>{(text) => <Value value={text} />}</Loaded>
      {size > MOST_TEXT_BYTES && <p className="help">This is the first {formatBytes(MOST_TEXT_BYTES)}.</p>}
    </>
  );
}

function kindOf({ mimeType }: Asset): keyof typeof ICONS {
  const family = (['image', 'video', 'audio', 'text'] as const).find((name) => mimeType.startsWith(`${name}/`));
  return family ?? (/[/+](json|xml|yaml|toml|x-subrip|x-sh)$/.test(mimeType) ? 'text' : 'other');
}
