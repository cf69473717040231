import { ChevronRight, KeyRound, Settings2, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useAction, useOperation } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { Field, PluginInfo } from '../../api/types.js';
import { TextField, Toggle } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Badge, Empty, Loaded, Note } from '../../ui/feedback.js';
import { labelOf } from '../../ui/format.js';
import { Row, Section } from '../../ui/view.js';
import { SetupDialog } from './setup-dialog.js';
import { Account } from './sign-in.js';

const SECRET_SOURCES = { saved: 'set', dotenv: "set in the home's .env", none: 'not set' };

/** The host's menu with every group open. A change goes through its dialog, which asks any follow-up questions. */
export function SettingsTab(info: PluginInfo): ReactNode {
  const { id, name, settings, missing, permissions, signIn } = info;
  const [edited, setEdited] = useState<string>();
  const menu = useOperation('settings.begin', { id, kind: 'menu', locale });
  const fields = settings.filter(({ applies }) => applies);
  const secretNames = permissions.declared.flatMap(({ key }) => /^secret:(.+)/.exec(key)?.[1] ?? []);
  if (fields.length + secretNames.length + missing.length === 0 && !signIn) {
    return (
      <Empty icon={Settings2} title="Nothing to set">
        It works as it is. <Link href={`/plugins/${id}/tools`}>Try one of its tools.</Link>
      </Empty>
    );
  }
  return (
    <Loaded query={menu}>
      {({ view }) => {
        const groups = view.type === 'menu' ? view.groups : [];
        const ungrouped = fields.filter(({ group }) => !groups.some((known) => known.id === group));
        return (
          <>
            {missing.map(({ key, kind, message }) => (
              <Note key={key} tone="warn">
                {message} {kind === 'provider' && <Link href="/system">Open providers</Link>}
              </Note>
            ))}
            <Account {...info} />
            {ungrouped.length > 0 && <Fields fields={ungrouped} onEdit={setEdited} />}
            {groups.map(({ id: group, label, help, ready }) => (
              <Section key={group} title={label} help={help} action={!ready && <Badge tone="warn">Needs setup</Badge>}>
                <Fields fields={fields.filter((field) => field.group === group)} onEdit={setEdited} />
              </Section>
            ))}
            {secretNames.length > 0 && <Secrets id={id} names={secretNames} />}
            <Masking id={id} />
            {edited && (
              <SetupDialog id={id} title={name} kind={{ edit: edited }} onClose={() => setEdited(undefined)} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}

export function Fields({ fields, onEdit }: { fields: Field[]; onEdit: (key: string) => void }): ReactNode {
  return (
    <ul className="list">
      {fields.map(({ key, label, help, display, source, required }) => (
        <Row
          key={key}
          title={
            <button type="button" className="row-link" onClick={() => onEdit(key)}>
              {labelOf({ key, label })}
            </button>
          }
          detail={help}
        >
          {source === 'default' && <span className="help">default</span>}
          {source === 'none' && required ? (
            <Badge tone="warn">Required</Badge>
          ) : (
            <span className={source === 'none' ? 'setting-value muted' : 'setting-value'}>{display}</span>
          )}
          <ChevronRight className="muted" />
        </Row>
      ))}
    </ul>
  );
}

function Secrets({ id, names }: { id: string; names: string[] }): ReactNode {
  const secrets = useOperation('secrets.list', { id }).data?.filter(({ name }) => names.includes(name));
  return (
    <Section
      title="Secrets"
      help="They are stored sealed, and never shown again. Its permissions say which it can read."
      list="roomy"
    >
      {secrets?.map(({ name, source }) => (
        <Row key={name} picture={<KeyRound />} title={<code>{name}</code>}>
          <span className={source === 'none' ? 'muted' : undefined}>{SECRET_SOURCES[source]}</span>
          <ActionButton
            button={{ children: 'Set', 'aria-label': `Set ${name}` }}
            title={`Set ${name}`}
            verb="Save"
            operation="secrets.set"
            params={(field) => ({ id, name, value: field('value') })}
            said={({ said, notice }) => [said, notice].join('\n').trim()}
          >
            <TextField label="Value" name="value" type="password" required />
          </ActionButton>
          {source === 'saved' && (
            <ActionButton
              button={{ icon: Trash2, look: 'quiet', 'aria-label': `Delete ${name}` }}
              title={`Delete ${name}?`}
              verb="Delete"
              isDangerous
              operation="secrets.remove"
              params={() => ({ id, name })}
            >
              <p>The plugin loses it at once.</p>
            </ActionButton>
          )}
        </Row>
      ))}
    </Section>
  );
}

function Masking({ id }: { id: string }): ReactNode {
  const secrets = useOperation('secrets.list', { id }).data?.filter(({ source }) => source !== 'none');
  const setMasked = useAction('secrets.setMasked');
  if (!secrets?.length) return null;
  return (
    <Section
      title="Masking"
      help="Results and logs show [secret] in place of these. Turn it off for one that is not secret, such as a user name."
      list="roomy"
    >
      {secrets.map(({ name, masked }) => (
        <Row key={name} title={<code>{name}</code>}>
          <Toggle
            label={`Mask ${name}`}
            isOn={masked}
            busy={setMasked.isPending}
            onChange={(isOn) => setMasked.mutate({ id, name, masked: isOn })}
          />
        </Row>
      ))}
    </Section>
  );
}
