import { formatIssue } from '@plugyard/core';
import { Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Preview } from '../api/types.js';
import { useStore } from '../store.js';
import { Button } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { Badge, ErrorNote, Note } from '../ui/feedback.js';
import { Enforcement, Permissions } from '../ui/permissions.js';
import { Monogram, ToolMode } from '../ui/plugin-parts.js';
import { Row, Section } from '../ui/view.js';
import { abandon, installation } from './install.js';

const SIGNS = {
  added: <Plus data-tone="good" aria-label="Added" role="img" />,
  removed: <Minus data-tone="bad" aria-label="Removed" role="img" />,
  changed: <Pencil data-tone="warn" aria-label="Changed" role="img" />,
};

export function InstallDialog(): ReactNode {
  const state = useStore(installation);
  if (!state) return null;
  const cancel = <Button onClick={abandon}>Cancel</Button>;
  if (state.step === 'failed') {
    return (
      <Dialog title="Nothing was installed" onClose={abandon}>
        <ErrorNote error={state.error} />
      </Dialog>
    );
  }
  if (state.step === 'fetching') {
    return (
      <Dialog title="Fetching and checking" onClose={abandon} footer={cancel}>
        <progress aria-label="Fetching" value={state.progress?.fraction} />
        <p className="muted">{state.progress?.message ?? 'None of its code runs until you agree.'}</p>
      </Dialog>
    );
  }
  const { preview } = state;
  const verb = preview.replaces ? 'Update' : 'Install';
  // The key keeps the focus that was on "Cancel" from passing to the button that consents.
  return (
    <Dialog
      key={preview.ticket}
      title={`${verb} ${preview.plugin.name}?`}
      isWide
      onClose={abandon}
      onSubmit={(form) => state.consent(form.has('unconfined'))}
      footer={
        <>
          {cancel}
          <Button type="submit" look="primary" busy={state.step === 'installing'}>
            {verb}
          </Button>
        </>
      }
    >
      <PreviewBody {...preview} />
    </Dialog>
  );
}

function PreviewBody(preview: Preview): ReactNode {
  const { plugin, origin, replaces, tools, otherTools } = preview;
  const cautions = [
    ...(preview.inheritsData
      ? ['It gets the settings, secrets and data that an earlier plugin with this id left behind.']
      : []),
    ...preview.unserved,
    ...preview.warnings.map(formatIssue),
  ];
  return (
    <>
      <div className="identity">
        <Monogram {...plugin} isLarge />
        <div className="grow">
          <div className="cluster">
            <strong>{plugin.id}</strong>
            <Badge>{replaces ? `${replaces.version} → ${plugin.version}` : plugin.version}</Badge>
            {origin.verified && <Badge tone="good">Checksum verified</Badge>}
          </div>
          <p>{plugin.description}</p>
          <p className="help">{`From ${origin.ref}. Runs ${preview.runs}.`}</p>
        </div>
      </div>
      {replaces && <Changes {...replaces} />}
      <Section title="Permissions">
        <Permissions {...preview} />
        <Enforcement {...preview.enforcement} />
      </Section>
      {cautions.length > 0 && (
        <Note tone="warn">
          <p className="lines">{cautions.join('\n')}</p>
        </Note>
      )}
      {!replaces && (tools.length > 0 || otherTools) && (
        <Section title="Tools">
          <ul className="list compact">
            {tools.map((tool) => (
              <Row key={tool.name} title={<code>{tool.name}</code>}>
                <ToolMode {...tool} />
              </Row>
            ))}
            {otherTools && <Row title={otherTools} />}
          </ul>
        </Section>
      )}
      {preview.needsUnconfined && (
        <label className="choice">
          <input type="checkbox" name="unconfined" required />
          Run it without a jail. I trust it with everything that I can do on this computer.
        </label>
      )}
    </>
  );
}

function Changes({ version, changes }: NonNullable<Preview['replaces']>): ReactNode {
  return (
    <Section title={`Changes from ${version}`}>
      <ul className="list compact">
        {changes.length === 0 && <Row title="No changes to its permissions, tools or settings." />}
        {changes.map(({ area, kind, text, widens }) => (
          <Row
            key={`${area} ${kind} ${text}`}
            picture={SIGNS[kind]}
            title={
              <>
                <span className="muted area">{area}</span> {text}
              </>
            }
          >
            {widens && <Badge tone="warn">Needs your consent</Badge>}
          </Row>
        ))}
      </ul>
    </Section>
  );
}
