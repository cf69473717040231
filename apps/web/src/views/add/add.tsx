import { type ReactNode, useState } from 'react';
import { previewServer } from '../../install/install.js';
import { Button, Checkbox, CodeField, TextField } from '../../ui/controls.js';
import { textOf } from '../../ui/dialog.js';
import { Tabs, View } from '../../ui/view.js';
import { ImportDialog } from './import-dialog.js';
import { describeServer, readPasted, suggestId } from './pasted.js';

export function AddFrame({ children }: { children: ReactNode }): ReactNode {
  return (
    <View
      title="Add a server"
      lead="Any MCP server. You see what it would get before any of it runs."
      back={{ href: '/', label: 'Installed' }}
    >
      <Tabs label="Add a server" tabs={{ '/add': 'Paste', '/add/import': 'Import from a client' }} />
      {children}
    </View>
  );
}

/** It is a view and not a dialog, so what was typed is still there when the preview fails. It may hold keys, and is not saved. */
export function AddView(): ReactNode {
  const [text, setText] = useState('');
  const [typedId, setId] = useState<string>();
  const [config, setConfig] = useState<string>();
  const pasted = readPasted(text);
  const id = typedId ?? suggestId(pasted);
  function submit(form: FormData): void {
    if (pasted.kind === 'config') return setConfig(pasted.text);
    previewServer(() => ({
      server: describeServer(pasted, { id: id.trim(), lines: textOf(form, 'lines'), cwd: textOf(form, 'cwd').trim() }),
      offers: pasted.kind === 'url' || form.has('offers'),
      publicHosts: textOf(form, 'publicHosts').match(/[^\s,]+/g) ?? undefined,
      read: textOf(form, 'read').match(/\S(.*\S)?/g) ?? undefined,
    }));
  }
  return (
    <AddFrame>
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit(new FormData(event.currentTarget));
        }}
      >
        <CodeField
          label="Command, address or config"
          required
          placeholder="npx -y @modelcontextprotocol/server-filesystem ~/work"
          help={'From its README: a command line, an https address, or a config such as { "mcpServers": … }.'}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        {text.trim() && pasted.kind !== 'config' && (
          <>
            <TextField
              label="Name"
              required
              help="The start of its tools' names. An installed server of this name is replaced."
              value={id}
              onChange={({ target }) => setId(target.value)}
            />
            {pasted.kind === 'url' ? <RemoteOptions /> : <CommandOptions />}
          </>
        )}
        <div className="cluster">
          <Button type="submit" look="primary">
            See what it would get
          </Button>
        </div>
      </form>
      {config !== undefined && <ImportDialog settings={{ text: config }} onClose={() => setConfig(undefined)} />}
    </AddFrame>
  );
}

function RemoteOptions(): ReactNode {
  return (
    <CodeField
      label="Headers"
      name="lines"
      placeholder="Authorization: Bearer TOKEN"
      help="Optional, one on each line. A key is stored sealed. If it uses OAuth, you sign in afterwards."
    />
  );
}

function CommandOptions(): ReactNode {
  return (
    <>
      <CodeField
        label="Variables"
        name="lines"
        placeholder="API_KEY=VALUE"
        help="Optional, one on each line. A key is stored sealed. Give only its name to be asked for it out of sight."
      />
      <TextField label="Working folder" name="cwd" help="Optional. By default, its own data folder." />
      <Checkbox name="offers" defaultChecked>
        Grant the hosts and paths in its arguments and variables
      </Checkbox>
      <CodeField
        label="Only for reading"
        name="read"
        help="Optional. Files and folders that it may read and not write, one on each line."
      />
      <TextField
        label="Public hosts"
        name="publicHosts"
        help="Optional, with commas between them, or * for all, as a browser needs. You are asked about any other."
      />
    </>
  );
}
