import { Library, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOperation } from '../api/queries.js';
import { TextField } from '../ui/controls.js';
import { ActionButton } from '../ui/dialog.js';
import { Loaded } from '../ui/feedback.js';
import { counted } from '../ui/format.js';
import { Row, Section } from '../ui/view.js';
import { MarketFrame } from './market.js';

export function SourcesView(): ReactNode {
  return (
    <MarketFrame>
      <Section
        title="Catalogs and indexes"
        help="None is contacted until you add it. One on your intranet works too."
        action={<AddSource />}
      >
        <Loaded query={useOperation('sources.list', {})}>
          {(sources) => (
            <ul className="list">
              {sources.length === 0 && <Row title="There is no source yet. Add one to fill the market." />}
              {sources.map(({ name, url, plugins, isRegistry }) => (
                <Row key={name} picture={<Library />} title={<strong>{name}</strong>} detail={url}>
                  <span className="help">{isRegistry ? 'MCP Registry' : counted(plugins, 'plugin')}</span>
                  {name !== 'built-in' && <RemoveSource name={name} />}
                </Row>
              ))}
            </ul>
          )}
        </Loaded>
      </Section>
    </MarketFrame>
  );
}

function AddSource(): ReactNode {
  return (
    <ActionButton
      button={{ icon: Plus, look: 'primary', children: 'Add a source' }}
      title="Add a source"
      verb="Add"
      operation="sources.add"
      params={(field) => ({ url: field('url').trim(), name: field('name').trim() || undefined })}
      said={({ name, plugins, skipped, isRegistry }) =>
        isRegistry
          ? `${name} is added. Its servers show in the market.`
          : [
              `${name} lists ${counted(plugins, 'plugin')}.`,
              ...skipped.slice(0, 3).map((why) => `Left out ${why}`),
            ].join('\n')
      }
    >
      <TextField
        label="Address"
        name="url"
        required
        placeholder="https://…/catalog.json"
        help="An MCP Registry, a Mercury catalog or a Mosael market index."
      />
      <TextField label="Name" name="name" help="Optional. By default, its host's name." />
    </ActionButton>
  );
}

function RemoveSource({ name }: { name: string }): ReactNode {
  return (
    <ActionButton
      button={{ icon: Trash2, look: 'quiet', 'aria-label': `Remove ${name}` }}
      title={`Remove ${name}?`}
      verb="Remove"
      isDangerous
      operation="sources.remove"
      params={() => ({ name })}
    >
      <p>Plugins that came from it stay installed, and get no more updates.</p>
    </ActionButton>
  );
}
