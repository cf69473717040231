import { clientOf } from '@plugyard/client-configs/clients';
import { PlugyardError } from '@plugyard/core';
import type { ResultOf } from '@plugyard/host-daemon/client';
import { AppWindow, FileText, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isNotFound, useOperation } from '../../api/queries.js';
import { Button, TextField } from '../../ui/controls.js';
import { ActionButton, Dialog, DialogButton, textOf } from '../../ui/dialog.js';
import { Empty, Loaded } from '../../ui/feedback.js';
import { toast, toastError } from '../../ui/toasts.js';
import { Row, Section } from '../../ui/view.js';
import { AddFrame } from './add.js';
import { ImportDialog } from './import-dialog.js';

type Plan = ResultOf<'imports.plan'>;

export function ImportView(): ReactNode {
  const plan = useOperation('imports.plan', {});
  const [from, setFrom] = useState<string>();
  return (
    <AddFrame>
      <Section
        title="Clients on the daemon's machine"
        help="Their servers run here once you agree, and every client can then use them."
        action={<AnotherFile onFile={setFrom} />}
      >
        {isNotFound(plan.error) ? (
          <Empty icon={SearchX} title="No client's settings were found">
            Name a settings file, or paste its text on the other tab.
          </Empty>
        ) : (
          <Loaded query={plan}>
            {({ files, servers }) => (
              <ul className="list" aria-label="Clients">
                {files.map((file) => (
                  <FileRow
                    key={file.path}
                    file={file}
                    names={servers.filter((server) => server.file === file.path).map(({ name }) => name)}
                    onImport={() => setFrom(file.path)}
                  />
                ))}
              </ul>
            )}
          </Loaded>
        )}
      </Section>
      {from !== undefined && <ImportDialog settings={{ from }} onClose={() => setFrom(undefined)} />}
    </AddFrame>
  );
}

function FileRow(props: { file: Plan['files'][number]; names: string[]; onImport: () => void }): ReactNode {
  const { file, names, onImport } = props;
  const label = file.client ? clientOf(file.client).label : file.path;
  return (
    <Row
      picture={<AppWindow />}
      title={<strong>{label}</strong>}
      beside={<code className="help">{file.path}</code>}
      detail={file.error?.message ?? (names.join(', ') || 'It has no servers.')}
    >
      {names.includes('plugyard') && <Undo path={file.path} label={label} />}
      {names.some((name) => name !== 'plugyard') && (
        <Button aria-label={`Import from ${label}`} onClick={onImport}>
          Import…
        </Button>
      )}
    </Row>
  );
}

function Undo({ path, label }: { path: string; label: string }): ReactNode {
  return (
    <ActionButton
      button={{ children: 'Undo the switch', 'aria-label': `Undo the switch of ${label}` }}
      title={`Give ${label} its own servers back?`}
      verb="Undo"
      operation="imports.undo"
      params={() => ({ from: path })}
      onDone={(files) => {
        for (const { names, error } of files) {
          if (error) toastError(PlugyardError.from(error));
          else toast(`${label} has ${names.join(', ')} again.`);
        }
      }}
    >
      <p>The entries that were replaced go back into its file. Your later edits stay, and so do the plugins.</p>
    </ActionButton>
  );
}

function AnotherFile({ onFile }: { onFile: (path: string) => void }): ReactNode {
  const dialog = (onClose: () => void): ReactNode => (
    <Dialog
      title="Import from a file"
      onClose={onClose}
      onSubmit={(form) => {
        onClose();
        onFile(textOf(form, 'path').trim());
      }}
      verb="Read it"
    >
      <TextField label="Path" name="path" required help="An absolute path, such as that of a project's .mcp.json." />
    </Dialog>
  );
  return (
    <DialogButton icon={FileText} dialog={dialog}>
      Another file
    </DialogButton>
  );
}
