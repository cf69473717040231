import type { Progress } from '@plugyard/core';
import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'wouter';
import { isNotFound, useOperation } from '../api/queries.js';
import type { Preview } from '../api/types.js';
import { useStore } from '../store.js';
import { Changes } from '../ui/changes.js';
import { Button, Checkbox } from '../ui/controls.js';
import { Dialog } from '../ui/dialog.js';
import { Badge } from '../ui/feedback.js';
import { Enforcement, Permissions, UnconfinedConsent } from '../ui/permissions.js';
import { Monogram, ToolMode } from '../ui/plugin-parts.js';
import { Row, Section } from '../ui/view.js';
import { Cautions } from './cautions.js';
import { abandon, installation } from './install.js';

export function InstallDialog(): ReactNode {
  const state = useStore(installation);
  const [location] = useLocation();
  // A remedy's link leads to another view, which the dialog must not cover.
  useEffect(() => {
    if (installation.get()?.step === 'failed') abandon();
  }, [location]);
  if (!state) return null;
  if (state.step === 'unknown') return <LostInstall {...state.preview} />;
  const cancel = (
    <Button busy={state.step === 'cancelling'} onClick={abandon}>
      Cancel
    </Button>
  );
  if (state.step === 'failed') {
    return <Dialog title={state.title} onClose={abandon} error={state.error} />;
  }
  if (state.step === 'fetching') {
    return (
      <Dialog title="Fetching and checking" onClose={abandon} footer={cancel}>
        <Fetching progress={state.progress} />
      </Dialog>
    );
  }
  const { preview } = state;
  const verb = preview.replaces ? (preview.replaces.isDowngrade ? 'Downgrade' : 'Update') : 'Install';
  // The key keeps the focus that was on "Cancel" from passing to the button that consents.
  return (
    <Dialog
      key={preview.ticket}
      title={`${verb} ${preview.plugin.name}?`}
      isWide
      onClose={abandon}
      onSubmit={(form) => state.consent({ unconfined: form.has('unconfined'), bind: form.has('bind') })}
      verb={verb}
      action={{ isPending: state.step !== 'deciding' }}
      footer={cancel}
    >
      <PreviewBody {...preview} />
    </Dialog>
  );
}

export function Fetching({ progress }: { progress: Progress | undefined }): ReactNode {
  return (
    <>
      <progress aria-label="Fetching" value={progress?.fraction} />
      <p className="muted">{progress?.message ?? 'None of its code runs until you agree.'}</p>
    </>
  );
}

function PreviewBody(preview: Preview): ReactNode {
  const { plugin, origin, replaces, tools, otherTools } = preview;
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
        <Permissions permissions={preview.permissions} grants={preview.access?.grants} />
        <Enforcement {...preview.enforcement} />
      </Section>
      <Cautions {...preview} />
      {!replaces && (tools.length > 0 || otherTools) && (
        <Section title="Tools" list="compact">
          {tools.map((tool) => (
            <Row key={tool.name} title={<code>{tool.name}</code>}>
              <ToolMode {...tool} />
            </Row>
          ))}
          {otherTools && <Row title={otherTools} />}
        </Section>
      )}
      {preview.bindable && (
        <Checkbox name="bind">
          Keep its keys from it. It gets placeholders, and Plugyard adds{' '}
          {preview.bindable.map(({ name, hosts }) => `${name} only to requests to ${hosts.join(', ')}`).join(', and ')}.
        </Checkbox>
      )}
      {preview.needsUnconfined && <UnconfinedConsent />}
    </>
  );
}

/** It asks the daemon as soon as that is back. */
function LostInstall({ plugin: { id, name, version } }: Preview): ReactNode {
  const { data, error } = useOperation('instances.list', { plugin: id });
  const installed = data?.[0]?.version;
  const isKnown = installed !== undefined || isNotFound(error);
  return (
    <Dialog title="The daemon was lost during the install" onClose={abandon}>
      <p role="status">
        {isKnown
          ? `It is back, and ${name} ${version} is ${installed === version ? 'installed' : 'not installed'}.`
          : `${name} ${version} may or may not be installed. This will tell you when the daemon is back.`}
      </p>
    </Dialog>
  );
}
