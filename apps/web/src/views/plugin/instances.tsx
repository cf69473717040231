import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useOperation } from '../../api/queries.js';
import type { PluginInfo } from '../../api/types.js';
import { TextField } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Badge, Loaded } from '../../ui/feedback.js';
import { Status } from '../../ui/plugin-parts.js';
import { Row, Section } from '../../ui/view.js';

export function InstancesTab({ id: shown, plugin }: PluginInfo): ReactNode {
  const [, navigate] = useLocation();
  return (
    <Section
      title="Instances"
      help="Use it twice, as for a second account. Each has its own settings, secrets, grants, data and tools."
      action={
        <ActionButton
          button={{ icon: Plus, children: 'Add an instance' }}
          title="Add an instance"
          verb="Add"
          operation="instances.add"
          params={(field) => ({ plugin, name: field('name').trim() })}
          onDone={({ id }) => navigate(`/plugins/${id}?setup`)}
        >
          <TextField label="Name" name="name" required placeholder="work" help="Letters, digits and hyphens." />
        </ActionButton>
      }
    >
      <Loaded query={useOperation('instances.list', { plugin })}>
        {(instances) => (
          <ul className="list">
            {instances.map(({ id, status, gaveUp, detail }) => (
              <Row
                key={id}
                title={id}
                href={`/plugins/${id}`}
                beside={id === shown && <Badge>This one</Badge>}
                detail={detail}
              >
                <Status status={status} gaveUp={gaveUp} />
                {id !== plugin && <DeleteInstance id={id} plugin={plugin} look="quiet" />}
              </Row>
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

export function DeleteInstance({ id, plugin, look }: { id: string; plugin: string; look?: 'quiet' }): ReactNode {
  const [, navigate] = useLocation();
  return (
    <ActionButton
      button={{ icon: Trash2, look, 'aria-label': `Delete ${id}` }}
      title={`Delete ${id}?`}
      verb="Delete"
      isDangerous
      operation="instances.remove"
      params={() => ({ id })}
      said={() => `${id} is deleted.`}
      onDone={() => navigate(`/plugins/${plugin}/instances`, { replace: true })}
    >
      <p>Its settings, secrets and data are deleted too. This cannot be undone.</p>
      <p className="muted">{plugin} stays installed, and its other instances keep theirs.</p>
    </ActionButton>
  );
}
