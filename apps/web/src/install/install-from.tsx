import { FileArchive, Link2, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { Button, FileButton, TextField } from '../ui/controls.js';
import { Dialog, textOf } from '../ui/dialog.js';
import { previewFile, previewSource } from './install.js';

/** The ways to install that need no catalog. */
export function InstallFrom(): ReactNode {
  const [isAsking, setAsking] = useState(false);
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
      <Button icon={Link2} onClick={() => setAsking(true)}>
        From a URL
      </Button>
      <Link href="/add" className="button">
        <Plus /> Add a server
      </Link>
      {isAsking && (
        <Dialog
          title="Install from a URL"
          onClose={() => setAsking(false)}
          onSubmit={(form) => {
            setAsking(false);
            previewSource(textOf(form, 'source'));
          }}
          footer={
            <Button type="submit" look="primary">
              See what it asks for
            </Button>
          }
        >
          <TextField
            label="Address"
            name="source"
            required
            placeholder="https://…/plugin.zip"
            help="A .zip, .tgz or .mcpb, github:OWNER/REPO, or the path of a folder on the daemon's machine."
          />
        </Dialog>
      )}
    </>
  );
}
