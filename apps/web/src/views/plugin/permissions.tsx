import { describeGrant, GRANT_VERBS } from '@plugyard/core';
import type { ParamsOf } from '@plugyard/host-daemon/client';
import { Ban, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAction } from '../../api/queries.js';
import type { Grant, PluginInfo } from '../../api/types.js';
import { Button, SelectField, TextField } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Badge } from '../../ui/feedback.js';
import { formatTime } from '../../ui/format.js';
import { Enforcement, GrantIcon, Permissions } from '../../ui/permissions.js';
import { Row, Section } from '../../ui/view.js';
import { Keys } from './keys.js';

const PATH_FIELD = (
  <TextField
    label="File or folder"
    name="target"
    required
    help="On the daemon's machine: an absolute path, or one under ~."
  />
);
const GRANT_CONTROLS: Record<Grant['kind'], ReactNode> = {
  host: <TextField label="Host" name="target" required help="HOST or HOST:PORT. It may be a private address." />,
  'public-host': <TextField label="Host" name="target" required help="A name, or * for every public host." />,
  read: PATH_FIELD,
  write: PATH_FIELD,
  'host-network': <p className="muted">Its connections are then not restricted at all.</p>,
  sampling: <p className="muted">An MCP server can then have the model of a client answer it, at your cost.</p>,
};

export function PermissionsTab(info: PluginInfo): ReactNode {
  const { id, name, permissions } = info;
  const revoke = useAction('plugins.revoke', { said: () => 'Revoked.' });
  return (
    <>
      <Section title="Declared" help="What its manifest asks for, and you agreed to.">
        <Permissions permissions={permissions.declared} />
      </Section>
      <Section title="Granted" help="What you have allowed in addition." action={<AddGrant id={id} />} list="compact">
        {permissions.granted.length === 0 && <Row title="Nothing beyond what it declares." />}
        {permissions.granted.map((grant) => (
          <Row
            key={describeGrant(grant)}
            picture={<GrantIcon {...grant} />}
            title={describeGrant(grant)}
            detail={grant.limit}
          >
            <Button look="quiet" onClick={() => revoke.mutate(grantParams(id, grant))}>
              Revoke
            </Button>
          </Row>
        ))}
        {permissions.offered.map((grant) => (
          <Row
            key={describeGrant(grant)}
            picture={<Ban data-tone="bad" />}
            title={describeGrant(grant)}
            detail="Not granted yet. Its settings name this server."
          >
            <GrantButton id={id} name={name} grant={grant} />
          </Row>
        ))}
      </Section>
      <Keys {...info} />
      <Section title="Enforced" help="What enforces these permissions on this machine.">
        <Enforcement {...permissions.enforced} />
      </Section>
      <Refusals {...info} />
    </>
  );
}

function Refusals({ id, name, refusals, unseenRefusals, permissions }: PluginInfo): ReactNode {
  const granted = new Set(permissions.granted.map(describeGrant));
  return (
    <Section title="Refused lately" help={unseenRefusals} list="roomy">
      {refusals.length === 0 && <Row title="No refusal has been seen." />}
      {refusals.map(({ at, message, hint, grant }) => (
        <Row
          key={message}
          picture={<Ban data-tone="bad" />}
          title={message}
          detail={grant ? formatTime(at) : `${formatTime(at)} · ${hint}`}
        >
          {grant &&
            (granted.has(describeGrant(grant)) ? (
              <Badge tone="good">Granted since</Badge>
            ) : (
              <GrantButton id={id} name={name} grant={grant} />
            ))}
        </Row>
      ))}
    </Section>
  );
}

function GrantButton({ id, name, grant }: { id: string; name: string; grant: Grant }): ReactNode {
  return (
    <ActionButton
      button={{ children: 'Grant…' }}
      title={`Grant this to ${name}?`}
      verb="Grant"
      operation="plugins.grant"
      params={() => grantParams(id, grant)}
      said={() => 'Granted.'}
    >
      <p>
        <strong>{describeGrant(grant)}</strong>
      </p>
      <p className="muted">This goes beyond its manifest. You can revoke it here at any time.</p>
    </ActionButton>
  );
}

function AddGrant({ id }: { id: string }): ReactNode {
  const [kind, setKind] = useState<Grant['kind']>('host');
  return (
    <ActionButton
      button={{ icon: Plus, children: 'Add a grant' }}
      title="Add a grant"
      verb="Grant"
      operation="plugins.grant"
      params={(field) => grantParams(id, { kind, target: field('target').trim() })}
      said={() => 'Granted.'}
    >
      <SelectField label="Let it" options={GRANT_VERBS} value={kind} onChange={setKind} />
      {GRANT_CONTROLS[kind]}
    </ActionButton>
  );
}

export function grantParams(id: string, { kind, target }: Grant): ParamsOf<'plugins.grant'> {
  if (kind === 'host-network') return { id, hostNetwork: true };
  if (kind === 'sampling') return { id, sampling: true };
  if (kind === 'public-host') return { id, publicHosts: [target] };
  return { id, [kind === 'host' ? 'hosts' : kind]: [target] };
}
