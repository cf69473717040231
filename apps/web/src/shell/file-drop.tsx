import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { previewFile } from '../install/install.js';
import { counted } from '../ui/format.js';
import { toast } from '../ui/toasts.js';
import { uploadAssets } from '../views/assets/transfers.js';

/** What the view does with a file. On a tool's page its fields take one, and any other goes to the library. */
export type DropUse = 'install' | 'library' | 'fields';

/** A file may be dropped anywhere, so that missing the drop zone never makes the browser leave the page to show it. */
export function FileDrop({ use }: { use: DropUse }): ReactNode {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          handle(event);
          event.preventDefault();
        },
        stop,
      );
    onFiles('dragover', () => setOver(true));
    onFiles('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    onFiles('drop', ({ dataTransfer, defaultPrevented: isTaken }) => {
      setOver(false);
      if (isTaken) return;
      const files = [...(dataTransfer?.files ?? [])];
      if (use === 'install') files.forEach(previewFile);
      else
        void uploadAssets(files).then(
          ({ length }) => length > 0 && toast(`Added ${counted(length, 'file')} to the assets.`),
        );
    });
    return () => stop.abort();
  }, [use]);
  if (!isOver || use === 'fields') return null;
  return (
    <div className="drop">
      <Upload />
      {use === 'library'
        ? 'Drop files to add them to the library'
        : 'Drop a .zip, .tgz, .mcpb or server.json to see what it asks for'}
    </div>
  );
}
