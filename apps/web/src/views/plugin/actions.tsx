import { CircleArrowUp, Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useOperation } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { PluginInfo } from '../../api/types.js';
import { previewUpdate } from '../../install/install.js';
import { Changes } from '../../ui/changes.js';
import { Button, Checkbox } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Loaded } from '../../ui/feedback.js';
import { labelOf } from '../../ui/format.js';
import { PluginToggle } from '../../ui/plugin-parts.js';
import { Row, Section } from '../../ui/view.js';
import { DeleteInstance } from './instances.js';

export function PluginActions(info: PluginInfo): ReactNode {
  const { id, plugin, name, previousVersion, origin } = info;
  const update = useOperation('browse.updates', { locale }).data?.find((found) => found.plugin === plugin);
  return (
    <>
      {origin.kind !== 'upload' && (
        <Button look={update && 'primary'} icon={CircleArrowUp} onClick={() => previewUpdate(id)}>
          {update ? `Update to ${update.version}` : 'Check for update'}
        </Button>
      )}
      {previousVersion && (
        <ActionButton
          button={{ icon: Undo2, children: 'Roll back' }}
          title={`Go back to ${previousVersion}?`}
          verb="Roll back"
          operation="plugins.rollback"
          params={() => ({ id })}
          said={(now) => `${name} is at ${now.version} again.`}
        >
          <RollbackEffects {...info} />
        </ActionButton>
      )}
      {id === plugin ? <Uninstall {...info} /> : <DeleteInstance id={id} plugin={plugin} />}
      <PluginToggle {...info} />
    </>
  );
}

function RollbackEffects({ id, plugin, version }: PluginInfo): ReactNode {
  return (
    <Loaded query={useOperation('plugins.previewRollback', { id })}>
      {({ changes, settings }) => (
        <>
          {settings.length > 0 && (
            <Section title="Settings that go back" list="compact">
              {settings.map(({ instance, key, label, from = 'no such setting', to = 'no such setting' }) => (
                <Row
                  key={`${instance} ${key}`}
                  title={`${labelOf({ key, label })}${instance === plugin ? '' : ` (${instance})`}`}
                  detail={`${from} → ${to}`}
                />
              ))}
            </Section>
          )}
          <Changes version={version} changes={changes} />
          <p>
            Its secrets and data stay{settings.length === 0 && ', and so do the values of its settings'}. Rolling back
            once more returns to {version}, and to the settings that it has now.
          </p>
        </>
      )}
    </Loaded>
  );
}

function Uninstall({ id, name }: PluginInfo): ReactNode {
  const [, navigate] = useLocation();
  return (
    <ActionButton
      button={{ icon: Trash2, 'aria-label': 'Uninstall' }}
      title={`Uninstall ${name}?`}
      verb="Uninstall"
      isDangerous
      operation="plugins.uninstall"
      params={(field) => ({ id, purge: field('purge') !== '' })}
      said={() => `${name} is uninstalled.`}
      onDone={() => navigate('/')}
    >
      <Uninstalled plugin={id} />
    </ActionButton>
  );
}

/** The offer to delete data appears only once it can say whose. */
function Uninstalled({ plugin }: { plugin: string }): ReactNode {
  return (
    <Loaded query={useOperation('instances.list', { plugin })}>
      {(instances) => (
        <>
          <p>
            {instances.length > 1
              ? `This removes all ${instances.length} of its instances: ${instances.map(({ id }) => id).join(', ')}. Their`
              : 'Its'}{' '}
            settings, secrets and data stay for a later install.
          </p>
          <Checkbox name="purge">Delete those too. This cannot be undone.</Checkbox>
        </>
      )}
    </Loaded>
  );
}
