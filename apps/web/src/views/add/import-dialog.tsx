import type { ParamsOf, ResultOf } from '@plugyard/host-daemon/client';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useAction } from '../../api/queries.js';
import { client } from '../../api/request.js';
import { BatchDialog, type BatchItem } from '../../install/batch-dialog.js';
import { pinIfPlain } from '../../install/pin.js';
import { Checkbox, TextField } from '../../ui/controls.js';
import { Dialog, textOf } from '../../ui/dialog.js';
import { ErrorNote, Note } from '../../ui/feedback.js';
import { Permissions } from '../../ui/permissions.js';

type Settings = ParamsOf<'imports.plan'>;
type Server = ResultOf<'imports.plan'>['servers'][number];
type Answers = Record<string, string>;

const TITLE = 'Import servers';

/** Asks for the values that the settings leave open, and then for one consent. */
export function ImportDialog({ settings, onClose }: { settings: Settings; onClose: () => void }): ReactNode {
  const [answers, setAnswers] = useState<Answers>();
  const plan = useAction('imports.plan', {
    showsError: true,
    onDone: ({ servers }) => servers.some(({ missing }) => missing?.length) || setAnswers({}),
  });
  const read = useEffectEvent(() => plan.mutate(settings));
  useEffect(() => read(), []);
  if (answers) return <Consent settings={{ ...settings, answers }} onClose={onClose} />;
  if (plan.data) return <Missing servers={plan.data.servers} onAnswers={setAnswers} onClose={onClose} />;
  return plan.error && <Dialog title="Nothing was imported" onClose={onClose} error={plan.error} />;
}

function Missing(props: { servers: Server[]; onAnswers: (answers: Answers) => void; onClose: () => void }): ReactNode {
  const { servers, onAnswers, onClose } = props;
  const questions = new Map(
    servers.flatMap(({ name, missing = [] }) =>
      missing.map((question) => [question.id, { name, ...question }] as const),
    ),
  );
  function submit(form: FormData): void {
    const answered = servers.flatMap(({ missing = [] }) => (missing.some(({ id }) => textOf(form, id)) ? missing : []));
    onAnswers(Object.fromEntries(answered.map(({ id }) => [id, textOf(form, id).trim()])));
  }
  return (
    <Dialog title={TITLE} onClose={onClose} onSubmit={submit} verb="Continue">
      <p className="muted">Some values are not in the settings. A server that gets none of its own is left out.</p>
      {[...questions.values()].map(({ id, name, label, isSecret }) => (
        <TextField key={id} label={`${name} needs ${label}`} name={id} type={isSecret ? 'password' : 'text'} />
      ))}
    </Dialog>
  );
}

function Consent({ settings, onClose }: { settings: Settings; onClose: () => void }): ReactNode {
  const switchOver = {
    controls: (
      <Checkbox name="switch">
        Then switch the client over: back its file up, and replace the entries that now run here with one for Plugyard
      </Checkbox>
    ),
    async run(form: FormData): Promise<ReactNode> {
      if (!form.has('switch')) return null;
      const ours = await client.call('clients.server', {});
      return <Switched files={await client.call('imports.switch', { ...settings, ours })} />;
    },
  };
  return (
    <BatchDialog
      title={TITLE}
      verb="Import"
      fetchItems={async (watch) => (await client.call('imports.preview', settings, watch)).servers.map(itemOf)}
      lastStep={settings.text === undefined ? switchOver : undefined}
      onClose={onClose}
    />
  );
}

function itemOf({ name, id = name, status, reason, runs, takes = [], preview, error }: Server): BatchItem {
  return {
    title: status === 'ready' && id !== name ? `${name}, as ${id}` : name,
    detail: reason ?? runs,
    preview,
    error,
    terms: preview && (
      <>
        <Permissions permissions={preview.permissions} grants={preview.access?.grants} />
        {takes.length > 0 && <Note tone="warn">It gets the value of {takes.join(', ')}.</Note>}
      </>
    ),
    install:
      preview &&
      (async ({ unconfined }, job) => {
        const outcome = await client.call(
          'plugins.install',
          { source: { ticket: preview.ticket }, unconfined },
          { job },
        );
        if (!outcome.problem) await pinIfPlain(outcome.id);
        return { outcome };
      }),
  };
}

function Switched({ files }: { files: ResultOf<'imports.switch'> }): ReactNode {
  if (files.length === 0)
    return <Note tone="warn">None of its servers runs here yet, so its file was not changed.</Note>;
  return files.map(({ path, names, backup, error }) =>
    error ? (
      <ErrorNote key={path} error={error} />
    ) : (
      <Note key={path} tone="good">
        <p role="status">{`${path} now has Plugyard in place of ${names.join(', ')}. Restart the client.`}</p>
        <p className="muted">Its backup is {backup}.</p>
      </Note>
    ),
  );
}
