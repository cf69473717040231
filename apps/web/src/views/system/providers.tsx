import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOperation } from '../../api/queries.js';
import type { Provider } from '../../api/types.js';
import { TextField } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Badge, Loaded } from '../../ui/feedback.js';
import { Monogram } from '../../ui/plugin-parts.js';
import { Row, Section } from '../../ui/view.js';

const NAMES: Record<Provider['id'], string> = { openai: 'OpenAI', grok: 'Grok' };
const SOURCES = {
  saved: <Badge tone="good">Key is set</Badge>,
  environment: <Badge tone="good">Key from the environment</Badge>,
  none: <Badge>Not set up</Badge>,
};

export function ProvidersTab(): ReactNode {
  return (
    <Section
      title="AI providers"
      help="Set a key once. The agent uses it, and so do the plugins that declare that provider."
    >
      <Loaded query={useOperation('providers.list', {})}>
        {(providers) => (
          <ul className="list">
            {providers.map((provider) => (
              <ProviderRow key={provider.id} {...provider} />
            ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

function ProviderRow({ id, source, baseUrl, isDefaultUrl }: Provider): ReactNode {
  const name = NAMES[id];
  return (
    <Row picture={<Monogram id={id} name={name} />} title={<strong>{name}</strong>} detail={baseUrl}>
      {SOURCES[source]}
      <ActionButton
        button={{ children: 'Set key', 'aria-label': `Set key for ${name}` }}
        title={`Set the key for ${name}`}
        verb="Save"
        operation="providers.set"
        params={(field) => ({ id, apiKey: field('key'), baseUrl: field('url').trim() || undefined })}
        said={({ notice }) => ['The key is saved.', notice].join('\n').trim()}
      >
        <TextField
          label="API key"
          name="key"
          type="password"
          required
          help="It is stored sealed, and never shown again."
        />
        <TextField
          label="Base URL"
          name="url"
          defaultValue={isDefaultUrl ? '' : baseUrl}
          help="Only for a compatible server, such as http://localhost:11434/v1"
        />
      </ActionButton>
      {source === 'saved' && (
        <ActionButton
          button={{ icon: Trash2, look: 'quiet', 'aria-label': `Delete the key for ${name}` }}
          title={`Delete the key for ${name}?`}
          verb="Delete"
          isDangerous
          operation="providers.remove"
          params={() => ({ id })}
        >
          <p>The agent and the plugins that use it lose it at once.</p>
        </ActionButton>
      )}
    </Row>
  );
}
