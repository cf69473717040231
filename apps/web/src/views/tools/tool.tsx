import type { JsonObject, Progress, ToolResult } from '@plugyard/core';
import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Link } from 'wouter';
import { useAction, useOperation } from '../../api/queries.js';
import { locale, client } from '../../api/request.js';
import type { Tool } from '../../api/types.js';
import { Button, Toggle } from '../../ui/controls.js';
import { Empty, ErrorNote, Loaded, Note } from '../../ui/feedback.js';
import { formatDuration } from '../../ui/format.js';
import { ToolMode } from '../../ui/plugin-parts.js';
import { Row, Section, Value, View } from '../../ui/view.js';
import { AssetCards } from '../assets/asset-cards.js';
import { InputForm } from './input-form.js';
import { ToolToggle } from './tools.js';

const BACK = { href: '/tools', label: 'Tools' };

export function ToolView({ name }: { name: string }): ReactNode {
  const query = useOperation('tools.get', { name });
  const id = query.data?.instance ?? '';
  const plugin = useOperation('browse.plugin', { id, locale }, { enabled: id !== '' }).data;
  const tool = plugin?.tools.find((listed) => listed.name === name) ?? query.data;
  if (!tool) {
    return (
      <View title={name} back={BACK}>
        <Loaded query={query}>{() => null}</Loaded>
      </View>
    );
  }
  return (
    <View
      title={tool.label ?? tool.name}
      lead={tool.description}
      badge={<ToolMode {...tool} />}
      back={BACK}
      actions={
        <>
          <Link href={`/calls?tool=${name}`} className="button">
            Its calls
          </Link>
          <Link href={`/plugins/${id}`} className="button">
            Its plugin
          </Link>
        </>
      }
    >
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
    </ul>
  );
}

function Trial({ name, inputSchema, readOnly }: Tool): ReactNode {
  const [progress, setProgress] = useState<Progress>();
  const stop = useRef<AbortController>(null);
  const call = useMutation({
    async mutationFn(input: JsonObject) {
      stop.current = new AbortController();
      setProgress(undefined);
      const startedAt = performance.now();
      const watch = { signal: stop.current.signal, onEvent: (event: Progress) => setProgress(event) };
      const result = await client.call('tools.call', { name, input }, watch);
      return { result, durationMs: performance.now() - startedAt };
    },
  });
  return (
    <div className="halves">
      <InputForm schema={inputSchema} onSubmit={call.mutate}>
        <Button type="submit" look="primary" icon={Play} busy={call.isPending}>
          Run
        </Button>
        {call.isPending && <Button onClick={() => stop.current?.abort()}>Cancel</Button>}
        {!readOnly && !call.isPending && (
          <span className="help">This is a real call. Pressing Run is your approval.</span>
        )}
      </InputForm>
      <Section
        title="Result"
        action={call.data && <span className="help">{formatDuration(call.data.durationMs)}</span>}
      >
        <div className="stack" aria-live="polite">
          {call.isIdle && (
            <Empty icon={Play} title="Not run yet">
              Fill in the input and press Run.
            </Empty>
          )}
          {call.isPending && (
            <div className="card">
              <p className="muted">{progress?.message ?? 'Running…'}</p>
              <progress aria-label="Progress" value={progress?.fraction} />
            </div>
          )}
          <ErrorNote error={call.error} />
          {call.data && <Result result={call.data.result} />}
        </div>
      </Section>
    </div>
  );
}

function Result({ result }: { result: ToolResult }): ReactNode {
  if (!result.ok) return <ErrorNote error={result.error} />;
  const { text, images = [], assets = [], masked, refusal } = result;
  return (
    <>
      {masked && <Note tone="warn">{masked.message}</Note>}
      {refusal && <Note tone="warn">{refusal.message}</Note>}
      {images.map(({ mimeType, data }, index) => (
        <img key={index} className="result-image" src={`data:${mimeType};base64,${data}`} alt={`Result ${index + 1}`} />
      ))}
      <Value value={text} />
      {assets.length > 0 && <AssetCards assets={assets} />}
    </>
  );
}
