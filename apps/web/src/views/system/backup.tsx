import { stringifyJson } from '@plugyard/core';
import { Download, KeyRound, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useOperation } from '../../api/queries.js';
import { client } from '../../api/request.js';
import { Button, FileButton, OperationButton, TextField } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { counted } from '../../ui/format.js';
import { toast, toastError } from '../../ui/toasts.js';
import { Row, Section } from '../../ui/view.js';
import { save, saveBytes } from '../assets/transfers.js';
import { ApplyDialog } from './apply-dialog.js';

const KEY_PLACES = {
  environment: "in the daemon's environment",
  file: 'in a file in the home',
  keyring: "in the system's keyring",
};

export function BackupTab(): ReactNode {
  return (
    <>
      <Section
        title="Backup"
        help="The whole home in one file: plugins, settings, sealed secrets, data, assets and logs."
        list="roomy"
      >
        <Row
          title={<strong>Make a backup</strong>}
          detail="Plugins keep running. The file is not encrypted, and leaves out .env."
        >
          <Button icon={Download} onClick={() => void downloadBackup().catch(toastError)}>
            Download
          </Button>
        </Row>
        <Row title={<strong>Restore one</strong>} detail="Only into an empty home.">
          <Restore />
        </Row>
        <Key />
      </Section>
      <Inventory />
    </>
  );
}

async function downloadBackup(): Promise<void> {
  save((await client.json<{ path: string }>('/api/backups/link', { method: 'POST' })).path, '');
  toast("The backup is in your browser's downloads, where you can follow or cancel it.");
}

function Restore(): ReactNode {
  return (
    <ActionButton
      button={{ children: 'Restore…' }}
      title="Restore a backup"
      verb="Restore"
      operation="backups.restore"
      params={(field) => ({ file: field('file').trim() })}
      said={({ instances, assets }) =>
        `Restored ${counted(instances.length, 'plugin')} and ${counted(assets, 'asset')}.`
      }
    >
      <p>A backup holds code together with your consent to run it, so restore only your own.</p>
      <TextField label="File" name="file" required help="An absolute path on the daemon's machine." />
    </ActionButton>
  );
}

function Key(): ReactNode {
  const status = useOperation('secrets.keyStatus', {}).data;
  if (!status || status.state === 'none') return null;
  const title = <strong>The key of your secrets</strong>;
  if (status.state === 'unavailable')
    return (
      <Row
        picture={<KeyRound data-tone="bad" />}
        title={title}
        detail={`${status.error.message} ${status.error.hint ?? ''}`}
      />
    );
  const to = status.place === 'keyring' ? 'file' : 'keyring';
  return (
    <Row
      title={title}
      detail={
        <>
          It is {KEY_PLACES[status.place]}, and in no backup. It never travels to a browser: print it with{' '}
          <code>plugyard secrets key export</code>, and keep it apart.
        </>
      }
    >
      <ActionButton
        button={{ children: 'Move…' }}
        title="Move the key?"
        verb="Move"
        operation="secrets.moveKey"
        params={() => ({ to })}
      >
        <p>It is then kept {KEY_PLACES[to]}.</p>
      </ActionButton>
    </Row>
  );
}

function saveInventory(inventory: unknown): void {
  saveBytes([`${stringifyJson(inventory, 2)}\n`], 'plugins.json');
}

function Inventory(): ReactNode {
  const [file, setFile] = useState<File>();
  return (
    <Section
      title="The same plugins elsewhere"
      help="Versions, hashes, settings and grants. It holds no secret, so it can be committed."
    >
      <ul className="list">
        <Row title={<strong>Export this set</strong>}>
          <OperationButton icon={Download} operation="inventory.export" params={{}} onDone={saveInventory}>
            Export
          </OperationButton>
        </Row>
        <Row title={<strong>Apply an export</strong>} detail="You see all of it first. Nothing is removed.">
          <FileButton icon={Upload} accept=".json" onFiles={([chosen]) => setFile(chosen)}>
            Choose a file
          </FileButton>
        </Row>
      </ul>
      {file && <ApplyDialog file={file} onClose={() => setFile(undefined)} />}
    </Section>
  );
}
