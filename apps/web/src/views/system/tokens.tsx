import type { IssuedToken } from '@plugyard/host-daemon/client';
import { AppWindow, KeyRound, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useOperation } from '../../api/queries.js';
import { Copyable, TextField } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Badge, Loaded, Note } from '../../ui/feedback.js';
import { formatTime } from '../../ui/format.js';
import { Row, Section } from '../../ui/view.js';

export function TokensTab(): ReactNode {
  const [created, setCreated] = useState<string>();
  return (
    <>
      <Section title="MCP address" help="Give an agent this address, and a token of its own.">
        <p>
          <Copyable text={`${location.origin}/mcp`} what="the address" />
        </p>
      </Section>
      <Section
        title="Tokens"
        help="A client's token can use tools, and can manage nothing."
        action={<CreateToken onCreated={setCreated} />}
      >
        {created && (
          <Note tone="good">
            <p>Copy the token now. It is not shown again.</p>
            <Copyable text={created} what="the token" />
          </Note>
        )}
        <Loaded query={useOperation('tokens.list', {})}>
          {(tokens) => (
            <ul className="list">
              {tokens.map((token) => (
                <TokenRow key={token.id} {...token} />
              ))}
            </ul>
          )}
        </Loaded>
      </Section>
    </>
  );
}

function TokenRow({
  id,
  name,
  isOwner,
  isWorker,
  readOnly,
  plugins,
  asksItself,
  showsForms,
  createdAt,
  device,
  isCurrent,
}: IssuedToken & { isCurrent?: boolean }): ReactNode {
  const title = isOwner ? `${device ?? 'A browser'} (${id})` : name;
  const verb = isOwner ? 'Sign out' : 'Revoke';
  const use = isWorker ? 'Runs queued calls, as a worker' : `Tools of ${plugins?.join(', ') ?? 'all plugins'}`;
  const scope = [
    isOwner ? 'A browser that is signed in as you' : use,
    readOnly && 'read-only',
    asksItself && 'asks its own user',
    showsForms && 'answers approval forms',
    `since ${formatTime(createdAt)}`,
  ];
  return (
    <Row
      picture={isOwner ? <AppWindow /> : <KeyRound />}
      title={
        <>
          <strong>{title}</strong>
          {isCurrent && <Badge tone="accent">This browser</Badge>}
        </>
      }
      detail={scope.filter(Boolean).join(' · ')}
    >
      <ActionButton
        button={{ children: verb, 'aria-label': `${verb} ${title}` }}
        title={`${verb} ${title}?`}
        verb={verb}
        isDangerous
        operation="tokens.revoke"
        params={() => ({ name: id })}
      >
        <p>
          {isOwner
            ? 'The calls and runs that it started are cancelled.'
            : 'Clients that use it are disconnected at once.'}
        </p>
      </ActionButton>
    </Row>
  );
}

function CreateToken({ onCreated }: { onCreated: (token: string) => void }): ReactNode {
  return (
    <ActionButton
      button={{ icon: Plus, children: 'Create a token' }}
      title="Create a token"
      verb="Create"
      operation="tokens.create"
      params={(field) => ({
        name: field('name').trim(),
        plugins: field('plugins').match(/[^\s,]+/g) ?? undefined,
        readOnly: field('readOnly') !== '',
        showsForms: field('showsForms') !== '',
      })}
      onDone={({ token }) => onCreated(token)}
    >
      <TextField label="Name" name="name" required help="It names the caller in the log and in approvals." />
      <TextField label="Plugins" name="plugins" help="Their ids, with commas between them. Leave it empty for all." />
      <label className="choice">
        <input type="checkbox" name="readOnly" /> Only read-only tools
      </label>
      <label className="choice">
        <input type="checkbox" name="showsForms" /> The client shows me approval forms, and its answers count as mine
      </label>
    </ActionButton>
  );
}
