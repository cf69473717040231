import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { previewFile } from '../install/install.js';
import { uploadAssets } from '../views/assets/transfers.js';

/** A file may be dropped anywhere, so that missing the drop zone never makes the browser leave the page to show it. */
export function FileDrop({ isForAssets }: { isForAssets: boolean }): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event);
        },
        stop,
      );
    onFiles('dragover', () => setOver(true));
    onFiles('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    onFiles('drop', ({ dataTransfer }) => {
      setOver(false);
      const files = [...(dataTransfer?.files ?? [])];
      if (isForAssets) void uploadAssets(files);
      else if (files[0]) previewFile(files[0]);
    });
    return () => stop.abort();
  }, [isForAssets]);
  if (!isOver) return null;
  return (
    <div className="drop">
      <Upload />
      {isForAssets ? 'Drop files to add them to the library' : 'Drop a .zip or .tgz to see what it asks for'}
    </div>
  );
}
