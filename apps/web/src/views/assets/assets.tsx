import { Images, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOperation } from '../../api/queries.js';
import { FileButton } from '../../ui/controls.js';
import { Empty, Loaded } from '../../ui/feedback.js';
import { OlderPager, PAGE_SIZE, useListState } from '../../ui/lists.js';
import { View } from '../../ui/view.js';
import { AssetCards } from './asset-cards.js';
import { uploadAssets } from './transfers.js';

export function AssetsView(): ReactNode {
  const list = useListState();
  return (
    <View
      title="Assets"
      lead="The files that tools take and make."
      actions={
        <FileButton look="primary" icon={Upload} multiple onFiles={(files) => void uploadAssets(files)}>
          Upload
        </FileButton>
      }
    >
      <Loaded query={useOperation('assets.list', { before: list.get('before'), limit: PAGE_SIZE + 1 })}>
        {(found) => (
          <>
            {found.length > 0 ? (
              <AssetCards assets={found.slice(0, PAGE_SIZE)} />
            ) : (
              <Empty icon={Images} title="No files here">
                Drop files on this page, or run a tool that makes one.
              </Empty>
            )}
            <OlderPager list={list} found={found} />
          </>
        )}
      </Loaded>
    </View>
  );
}
