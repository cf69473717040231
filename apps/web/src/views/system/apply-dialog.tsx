import { describeGrant, stringifyJson } from '@plugyard/core';
import type { ResultOf } from '@plugyard/host-daemon/client';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { client } from '../../api/request.js';
import { BatchDialog, type BatchItem } from '../../install/batch-dialog.js';
import { Note } from '../../ui/feedback.js';
import { Permissions } from '../../ui/permissions.js';
import { Value } from '../../ui/view.js';

type Planned = ResultOf<'inventory.preview'>[number];

export function ApplyDialog({ file, onClose }: { file: File; onClose: () => void }): ReactNode {
  return (
    <BatchDialog
      title={`Apply ${file.name}`}
      verb="Apply"
      fetchItems={async (watch) => {
        const text = await file.text();
        return (await client.call('inventory.preview', { text }, watch)).map((planned) => itemOf(text, planned));
      }}
      onClose={onClose}
    />
  );
}

function itemOf(text: string, { id, version, source, instances, preview, error }: Planned): BatchItem {
  const setup = instances.flatMap(setupOf).join('\n');
  const code = [
    `From ${source.ref}.`,
    preview ? `Runs ${preview.runs}.` : !error && 'This very code is installed.',
    preview?.replaces && `It replaces the installed ${preview.replaces.version}.`,
  ];
  const install: BatchItem['install'] = async (consent, job) => {
    const outcome = await client.call('inventory.apply', { text, id, ...consent }, { job });
    return { outcome, more: <LeftToDo {...outcome} /> };
  };
  return {
    title: `${id} ${version}`,
    detail: code.filter(Boolean).join(' '),
    preview,
    error,
    terms: (
      <>
        {preview && <Permissions permissions={preview.permissions} />}
        {setup && <Value value={setup} />}
      </>
    ),
    install: error ? undefined : install,
  };
}

/** A setting can name an address or a program's arguments, so its value is part of what the owner agrees to. */
function setupOf(instance: Planned['instances'][number]): string[] {
  const { id, disabled, settings, limits, grants = [], bindings = {}, tools = {}, pins = {} } = instance;
  const unasked = Object.keys({ ...tools, ...pins }).filter((name) => tools[name]?.allow || pins[name]?.readOnly);
  return [
    ...(disabled ? ['Turned off'] : []),
    ...Object.entries({ ...settings, ...limits }).map(([key, value]) => `${key} = ${stringifyJson(value)}`),
    ...grants.map(describeGrant),
    ...Object.entries(bindings).map(([name, hosts]) => `${name} is bound to ${hosts.join(', ')}`),
    ...unasked.map((name) => `${name} runs without asking`),
  ].map((line) => `${id}: ${line}`);
}

function LeftToDo({ skipped, missingSecrets }: ResultOf<'inventory.apply'>): ReactNode {
  if (skipped.length + missingSecrets.length === 0) return null;
  return (
    <Note tone="warn">
      {skipped.map((why) => (
        <p key={why}>Left out of {why}</p>
      ))}
      {missingSecrets.map(({ instance, name }) => (
        <p key={`${instance} ${name}`}>
          <Link href={`/plugins/${instance}/settings`}>{instance}</Link> still needs its secret {name}.
        </p>
      ))}
    </Note>
  );
}
