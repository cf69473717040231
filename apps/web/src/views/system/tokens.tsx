import type { IssuedToken } from '@plugyard/host-daemon/client';
import { AppWindow, KeyRound, Link2, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction, useOperation } from '../../api/queries.js';
import { Button, Checkbox, Copyable, TextField } from '../../ui/controls.js';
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
      <SignInLink />
    </>
  );
}

function SignInLink(): ReactNode {
  const link = useAction('tokens.link');
  return (
    <Section
      title="Another browser"
      help="A link signs one browser in as you, once."
      action={
        <Button icon={Link2} busy={link.isPending} onClick={() => link.mutate({})}>
          Make a link
        </Button>
      }
    >
      {link.data && (
        <p>
          <Copyable text={link.data.url} what="the link" />
        </p>
      )}
    </Section>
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
      title={<strong>{title}</strong>}
      beside={isCurrent && <Badge tone="accent">This browser</Badge>}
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
        asksItself: field('asksItself') !== '',
        isWorker: field('isWorker') !== '',
      })}
      onDone={({ token }) => onCreated(token)}
    >
      <TextField label="Name" name="name" required help="It names the caller in the log and in approvals." />
      <TextField label="Plugins" name="plugins" help="Their ids, with commas between them. Leave it empty for all." />
      <Checkbox name="readOnly">Only read-only tools</Checkbox>
      <Checkbox name="showsForms">The client shows me approval forms, and its answers count as mine</Checkbox>
      <Checkbox name="asksItself">The client asks its own user before a call, so I am not asked again</Checkbox>
      <Checkbox name="isWorker">It is for a worker, which runs queued calls</Checkbox>
    </ActionButton>
  );
}
