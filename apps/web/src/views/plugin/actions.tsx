import { CircleArrowUp, Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useOperation } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { PluginInfo } from '../../api/types.js';
import { previewUpdate } from '../../install/install.js';
import { Button } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { PluginToggle } from '../../ui/plugin-parts.js';

export function PluginActions(info: PluginInfo): ReactNode {
  const { plugin: id, name, version, previousVersion, origin } = info;
  const [, navigate] = useLocation();
  const update = useOperation('browse.updates', { locale }).data?.find(({ plugin }) => plugin === id);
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
          <p>
            It gets that version's permissions again, and keeps its secrets and data. Rolling back once more returns to{' '}
            {version}.
          </p>
        </ActionButton>
      )}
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
        <p>All of its instances stop. Their settings, secrets and data stay for a later install.</p>
        <label className="choice">
          <input type="checkbox" name="purge" /> Delete those too. This cannot be undone.
        </label>
      </ActionButton>
      <PluginToggle {...info} />
    </>
  );
}
