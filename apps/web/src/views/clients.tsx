import { CLIENT_NAMES, type ClientName, clientOf } from '@plugyard/client-configs/clients';
import type { ParamsOf, ResultOf } from '@plugyard/host-daemon/client';
import { KeyRound } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { useAction, useOperation } from '../api/queries.js';
import { Button, CopyButton, LinkButton, SelectField, TextField } from '../ui/controls.js';
import { ErrorNote, Loaded, Note } from '../ui/feedback.js';
import { Section, Value, View } from '../ui/view.js';
import { endGuide } from './first-steps.js';

type Choices = ParamsOf<'clients.snippet'>;

const CLIENTS = Object.fromEntries(CLIENT_NAMES.map((name) => [name, clientOf(name).label])) as Record<
  ClientName,
  string
>;
const WAYS = { command: 'A command, on this machine', http: 'HTTP, with a token of its own' };
const MODES = { all: 'Every tool', search: 'A few that search and call the rest' };

export function ClientsView(): ReactNode {
  const [client, setClient] = useState<ClientName>('claude-code');
  const [way, setWay] = useState<keyof typeof WAYS>('command');
  const [tools, setTools] = useState<keyof typeof MODES>('all');
  const [plugins, setPlugins] = useState('');
  useEffect(endGuide, []);
  const { isLocalOnly } = clientOf(client);
  const choices = {
    client,
    tools: tools === 'all' ? undefined : tools,
    plugins: plugins.match(/[^\s,]+/g) ?? undefined,
  };
  return (
    <View
      title="Connect a client"
      lead="One entry in an editor's or an agent's settings gives it all of your plugins."
      actions={<LinkButton href="/add/import">Import its servers</LinkButton>}
    >
      <div className="halves">
        <Section title="Choices">
          <div className="card stack">
            <SelectField label="Client" options={CLIENTS} value={client} onChange={setClient} />
            {!isLocalOnly && <SelectField label="Connect by" options={WAYS} value={way} onChange={setWay} />}
            <SelectField label="It is shown" options={MODES} value={tools} onChange={setTools} />
            <TextField
              label="Plugins"
              help="Their ids, with commas between them. Leave it empty for all."
              value={plugins}
              onChange={({ target }) => setPlugins(target.value)}
            />
          </div>
        </Section>
        {way === 'http' && !isLocalOnly ? <OverHttp key={client} {...choices} /> : <ByCommand {...choices} />}
      </div>
    </View>
  );
}

function ByCommand(choices: Choices): ReactNode {
  return <Loaded query={useOperation('clients.snippet', choices)}>{(snippet) => <Snippet {...snippet} />}</Loaded>;
}

function OverHttp(choices: Choices): ReactNode {
  const issue = useAction('clients.snippet', { showsError: true });
  const { label } = clientOf(choices.client);
  const isCurrent = JSON.stringify(issue.variables) === JSON.stringify({ ...choices, origin: location.origin });
  if (issue.data && isCurrent) {
    return (
      <Snippet {...issue.data}>
        <Note tone="warn">
          Copy it now: its token is not shown again. {label} shows you the approval form for a call, and its answer
          counts as yours, so give the token to no other program. You can <Link href="/system/tokens">revoke it</Link>.
        </Note>
      </Snippet>
    );
  }
  return (
    <Section title="Snippet">
      <div className="card stack">
        <p className="muted">Over HTTP, {label} needs a token, and the daemon must be running.</p>
        <div className="cluster">
          <Button
            look="primary"
            icon={KeyRound}
            busy={issue.isPending}
            onClick={() => issue.mutate({ ...choices, origin: location.origin })}
          >
            Create its token
          </Button>
        </div>
        <ErrorNote error={issue.error} />
      </div>
    </Section>
  );
}

function Snippet({ text, file, children }: ResultOf<'clients.snippet'> & { children?: ReactNode }): ReactNode {
  return (
    <Section title="Snippet" action={<CopyButton text={text} what="the snippet" />}>
      <Value value={text} />
      <p className="help">
        Add it to <code>{file}</code>, and restart the client.
      </p>
      {children}
    </Section>
  );
}
