import { type Asset, type FieldProblem, isJsonObject, type JsonObject } from '@plugyard/core';
import { Play } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { tabStore, useStore } from '../../store.js';
import { Button, CodeField, Segments } from '../../ui/controls.js';
import { Note } from '../../ui/feedback.js';
import { formatValue } from '../../ui/format.js';
import { Section } from '../../ui/view.js';
import { uploadAssets } from '../assets/transfers.js';
import { type Draft, draftOfObject, type Problem, readJson, readObject } from './draft.js';
import { FormContext, Members } from './fields.js';
import { fieldsOf } from './schema-fields.js';

interface Props {
  /** The tool's name, under which the tab keeps what was entered. */
  name: string;
  schema: JsonObject;
  isRunning: boolean;
  /** What the host found wrong with the last input. */
  refused: FieldProblem[] | undefined;
  onSubmit: (input: JsonObject) => void;
  /** Beside the Run button. */
  children: ReactNode;
}

export function InputForm({ name, schema, isRunning, refused, onSubmit, children }: Props): ReactNode {
  const fields = fieldsOf(schema);
  // While the JSON editor is open, the draft is its `json`.
  const saved = tabStore<Draft>(`plugyard:input:${name}`, {});
  const draft = useStore(saved);
  const [problems, setProblems] = useState<Problem[]>([]);
  const uploads = useUploads();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (refused) setProblems(refused);
  }, [refused]);
  useEffect(() => {
    const first = form.current?.querySelector<HTMLElement>('[aria-invalid]');
    first?.focus({ preventScroll: true });
    first?.scrollIntoView({ block: 'center' });
  }, [problems]);

  /** Undefined if there are problems, which are then shown. */
  function read({ allowsMissing = false } = {}): JsonObject | undefined {
    const now = saved.get();
    const found: Problem[] = [];
    const input = now.json === undefined ? readObject(fields, now, found) : readJson(now.json, 'The input', found, '');
    if (input !== undefined && !isJsonObject(input)) found.push({ path: '', message: 'The input must be an object.' });
    const blocking = found.filter(({ isMissing }) => !(isMissing && allowsMissing));
    setProblems(blocking);
    return blocking.length === 0 && isJsonObject(input) ? input : undefined;
  }

  /** `use` gets the input once the files that are on their way are in it. */
  async function withInput(use: (input: JsonObject) => void, options?: { allowsMissing: boolean }): Promise<void> {
    const input = (await uploads.arrived()) && read(options);
    if (input) use(input);
  }

  const mode = draft.json === undefined ? 'form' : 'json';
  const switchEditor = (input: JsonObject): void =>
    saved.set(mode === 'form' ? { json: formatValue(input) } : draftOfObject(fields, input));
  return (
    <Section
      title="Input"
      action={
        <Segments
          label="Editor"
          value={mode}
          onChange={(wanted) => wanted !== mode && void withInput(switchEditor, { allowsMissing: true })}
          options={[
            { value: 'form', label: 'Form' },
            { value: 'json', label: 'JSON' },
          ]}
        />
      }
    >
      <form
        ref={form}
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          void withInput(onSubmit);
        }}
      >
        {mode === 'form' ? (
          <FormContext value={{ problems, upload: uploads.add }}>
            {fields.length === 0 && <p className="muted">Its schema names no fields.</p>}
            <Members fields={fields} draft={draft} path="" edit={(change) => saved.set(change(saved.get()))} />
          </FormContext>
        ) : (
          <CodeField
            label="Input as JSON"
            problem={problems[0]?.message}
            rows={10}
            value={draft.json}
            onChange={({ target }) => saved.set({ json: target.value })}
          />
        )}
        {uploads.wait === 'failed' && <Note tone="bad">A file did not arrive, so nothing was run.</Note>}
        <div className="cluster">
          <Button type="submit" look="primary" icon={Play} busy={isRunning || uploads.wait === 'waiting'}>
            Run
          </Button>
          {uploads.wait === 'waiting' ? <span className="help">Waiting for the upload…</span> : children}
        </div>
      </form>
    </Section>
  );
}

function useUploads() {
  const [pending] = useState(() => new Set<Promise<boolean>>());
  const [wait, setWait] = useState<'waiting' | 'failed'>();
  return {
    wait,
    add: (files: File[], onAdded: (assets: Asset[]) => void): void => {
      const uploading = uploadAssets(files).then((added) => {
        pending.delete(uploading);
        onAdded(added);
        return added.length === files.length;
      });
      pending.add(uploading);
    },
    /** False if an upload that was under way failed, or was cancelled. */
    arrived: async (): Promise<boolean> => {
      let isWhole = true;
      while (isWhole && pending.size > 0) {
        setWait('waiting');
        isWhole = (await Promise.all(pending)).every(Boolean);
      }
      setWait(isWhole ? undefined : 'failed');
      return isWhole;
    },
  };
}
