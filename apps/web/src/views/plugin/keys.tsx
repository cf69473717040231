import { Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOperation } from '../../api/queries.js';
import type { PluginInfo } from '../../api/types.js';
import { OperationButton, TextField } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Badge, Note } from '../../ui/feedback.js';
import { Row, Section } from '../../ui/view.js';

type Key = PluginInfo['keys'][number];

const NOT_FOR_SIGNING = 'A plugin that signs with its key needs the real one.';

export function Keys({ id, keys }: PluginInfo): ReactNode {
  if (keys.length === 0) return null;
  return (
    <Section
      title="Keys"
      help="For a bound key it gets a placeholder, and Plugyard puts the key in on the way to its hosts."
    >
      <ul className="list" aria-label="Keys">
        {keys.map((access) => (
          <KeyRow key={access.name} id={id} access={access} />
        ))}
      </ul>
    </Section>
  );
}

function KeyRow({ id, access }: { id: string; access: Key }): ReactNode {
  const { name, isSet, boundTo, unreachable, offer } = access;
  const detail = [
    boundTo && `Bound to ${boundTo.join(', ')}.`,
    unreachable && `It needs a grant for ${unreachable.join(', ')}.`,
    !isSet && 'Not set.',
  ];
  return (
    <Row picture={boundTo ? <EyeOff /> : <Eye />} title={<code>{name}</code>} detail={detail.filter(Boolean).join(' ')}>
      {boundTo ? <Badge tone="good">Cannot read it</Badge> : <Badge>Can read it</Badge>}
      <ActionButton
        button={{
          children: boundTo ? 'Change…' : 'Bind…',
          'aria-label': boundTo ? `Change the hosts of ${name}` : `Bind ${name}`,
        }}
        title={`Bind ${name}`}
        verb="Bind"
        operation="secrets.bind"
        params={(field) => ({ id, name, hosts: field('hosts').match(/[^\s,]+/g) ?? [] })}
      >
        <TextField
          label="Hosts"
          name="hosts"
          required
          defaultValue={(boundTo ?? offer)?.join(', ')}
          help="HOST, or HOST:PORT for a port other than 443, with commas between them. Only these get the key."
        />
        <p className="muted">
          {NOT_FOR_SIGNING}{' '}
          {isSet && !boundTo && 'If it has already run with this key and you do not trust it, replace the key.'}
        </p>
      </ActionButton>
      {boundTo && (
        <ActionButton
          button={{ look: 'quiet', children: 'Unbind', 'aria-label': `Unbind ${name}` }}
          title={`Let it read ${name}?`}
          verb="Unbind"
          isDangerous
          operation="secrets.unbind"
          params={() => ({ id, name })}
        >
          <p>Its code gets the real key, and can send it to any host that it may reach.</p>
        </ActionButton>
      )}
    </Row>
  );
}

/** For a setup that is about to take a key, so that the plugin never runs with it. */
export function BindingOffers({ id }: { id: string }): ReactNode {
  return useOperation('plugins.info', { id }).data?.keys.map(
    ({ name, offer }) =>
      offer && (
        <Note
          key={name}
          tone="plain"
          action={
            <OperationButton operation="secrets.bind" params={{ id, name, hosts: offer }}>
              Bind it
            </OperationButton>
          }
        >
          It need not see {name}: Plugyard can add it to requests to {offer.join(', ')}. {NOT_FOR_SIGNING}
        </Note>
      ),
  );
}
