import { noticesOf, type ToolResult } from '@plugyard/core';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { useAction, useOperation } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { Tool } from '../../api/types.js';
import { Button, LinkButton, TextField, Toggle } from '../../ui/controls.js';
import { ActionDialog } from '../../ui/dialog.js';
import { Empty, ErrorNote, Note, Warnings } from '../../ui/feedback.js';
import { formatDuration } from '../../ui/format.js';
import { ToolMode } from '../../ui/plugin-parts.js';
import { PendingView, Row, Section, Value, View } from '../../ui/view.js';
import { PresentAssets } from '../assets/asset-cards.js';
import { Block, Inline } from './blocks.js';
import { InputForm } from './input-form.js';
import { ToolToggle } from './tools.js';
import { useTrial } from './use-trial.js';

const BACK = { href: '/tools', label: 'Tools' };

export function ToolView({ name }: { name: string }): ReactNode {
  const query = useOperation('tools.get', { name });
  const id = query.data?.instance ?? '';
  const plugin = useOperation('browse.plugin', { id, locale }, { enabled: id !== '' }).data;
  const tool = plugin?.tools.find((listed) => listed.name === name) ?? query.data;
  if (!tool) return <PendingView title={name} back={BACK} query={query} />;
  return (
    <View
      title={tool.label ?? tool.name}
      lead={tool.description}
      badge={<ToolMode {...tool} />}
      back={BACK}
      actions={
        <>
          <LinkButton href={`/calls?tool=${name}`}>Its calls</LinkButton>
          <LinkButton href={`/plugins/${id}`}>Its plugin</LinkButton>
        </>
      }
    >
      {tool.isChanged && (
        <Note tone="warn">
          It has changed since you accepted it, and asks first until you{' '}
          <Link href={`/plugins/${id}?review`}>review it</Link>.
        </Note>
      )}
      <Choices {...tool} />
      <Trial {...tool} />
    </View>
  );
}

function Choices(tool: Tool): ReactNode {
  const set = useAction('tools.set');
  return (
    <ul className="list compact">
      <Row title="Offer it to agents">
        <ToolToggle {...tool} />
      </Row>
      {tool.effects !== 'none' && (
        <Row title="Ask me before an agent runs it">
          <Toggle
            label="Ask me before an agent runs it"
            isOn={tool.asksFirst}
            busy={set.isPending}
            onChange={(asks) => set.mutate({ name: tool.name, position: asks ? 'ask' : 'allow' })}
          />
        </Row>
      )}
      <TimeLimit {...tool} />
    </ul>
  );
}

/** `?timeout` in the address opens its dialog, for the remedy of a call that took too long. */
function TimeLimit({ name, timeoutSeconds }: Tool): ReactNode {
  const [params, setParams] = useSearchParams();
  return (
    <Row title="Time limit">
      <span className="muted">{timeoutSeconds ? `${timeoutSeconds} s` : "Its plugin's"}</span>
      <Button aria-label="Change the time limit" onClick={() => setParams({ timeout: '' }, { replace: true })}>
        Change
      </Button>
      {params.has('timeout') && (
        <ActionDialog
          title="Change the time limit"
          verb="Save"
          operation="tools.setTimeout"
          params={(field) => ({ name, seconds: field('seconds') ? Number(field('seconds')) : undefined })}
          onClose={() => setParams({}, { replace: true })}
        >
          <TextField
            label="Seconds"
            name="seconds"
            type="number"
            min={1}
            defaultValue={timeoutSeconds}
            help="How long a call may go without an answer or progress. Leave it empty for its plugin's limit."
          />
        </ActionDialog>
      )}
    </Row>
  );
}

function Trial({ name, instance, inputSchema, readOnly }: Tool): ReactNode {
  const { trial, run, cancel } = useTrial(name);
  const isRunning = trial.step === 'running';
  const durationMs = trial.step === 'done' && trial.durationMs;
  const refused = trial.step === 'done' && !trial.result.ok ? trial.result.error.fields : undefined;
  return (
    <div className="halves">
      <InputForm name={name} schema={inputSchema} isRunning={isRunning} refused={refused} onSubmit={run}>
        {isRunning && <Button onClick={cancel}>Cancel</Button>}
        {!readOnly && !isRunning && <span className="help">This is a real call. Pressing Run is your approval.</span>}
      </InputForm>
      <Section title="Result" action={durationMs && <span className="help">{formatDuration(durationMs)}</span>}>
        <div className="stack" aria-live="polite">
          {trial.step === 'idle' && (
            <Empty icon={Play} title="Not run yet">
              Fill in the input and press Run.
            </Empty>
          )}
          {isRunning && (
            <div className="card">
              <p className="muted">{trial.progress?.message ?? 'Running…'}</p>
              <progress aria-label="Progress" value={trial.progress?.fraction} />
            </div>
          )}
          {trial.step === 'unknown' && (
            <Note tone="warn">
              The page lost track of this call, which may have done its work.{' '}
              <Link href={`/calls?tool=${name}`}>Look for it in the log.</Link>
            </Note>
          )}
          {trial.step === 'done' && <Result id={instance} result={trial.result} />}
        </div>
      </Section>
    </div>
  );
}

function Result({ id, result }: { id: string; result: ToolResult }): ReactNode {
  const { content, assets = [] } = result;
  return (
    <>
      {!result.ok && <ErrorNote error={result.error} scrolls={!result.error.fields} />}
      {result.ok && <Warnings of={noticesOf(result)} />}
      {content?.map((block, index) => (
        <Block key={index} id={id} block={block} />
      ))}
      {result.ok && !content && (
        <>
          {result.images?.map((image, index) => (
            <Inline key={index} {...image} name={`Result ${index + 1}`} />
          ))}
          <Value value={result.text} />
        </>
      )}
      {content && result.data !== undefined && <Value value={result.data} />}
      {assets.length > 0 && <PresentAssets assets={assets} />}
    </>
  );
}
