import { FileArchive, Link2, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { FileButton, LinkButton, TextField } from '../ui/controls.js';
import { Dialog, DialogButton, textOf } from '../ui/dialog.js';
import { previewFile, previewSource } from './install.js';

/** The ways to install that need no catalog. */
export function InstallFrom(): ReactNode {
  return (
    <>
      <FileButton
        icon={FileArchive}
        multiple
        accept=".zip,.tgz,.gz,.tar,.mcpb,.dxt,.json"
        onFiles={(files) => files.forEach(previewFile)}
      >
        From a file
      </FileButton>
      <DialogButton icon={Link2} dialog={(onClose) => <AddressDialog onClose={onClose} />}>
        From a URL
      </DialogButton>
      <LinkButton href="/add">
        <Plus /> Add a server
      </LinkButton>
    </>
  );
}

function AddressDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog
      title="Install from a URL"
      onClose={onClose}
      onSubmit={(form) => {
        onClose();
        previewSource(textOf(form, 'source'));
      }}
      verb="See what it asks for"
    >
      <TextField
        label="Address"
        name="source"
        required
        placeholder="https://…/plugin.zip"
        help="A .zip, .tgz or .mcpb, github:OWNER/REPO, or the path of a folder on the daemon's machine."
      />
    </Dialog>
  );
}
