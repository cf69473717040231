import { type Asset, formatBytes, type JsonObject } from '@plugyard/core';
import { Upload } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { useOperation } from '../../api/queries.js';
import { type ControlProps, FileButton, Labelled, Segments } from '../../ui/controls.js';
import { textOf } from '../../ui/dialog.js';
import { ErrorNote } from '../../ui/feedback.js';
import { formatValue } from '../../ui/format.js';
import { Section } from '../../ui/view.js';
import { uploadAssets } from '../assets/transfers.js';
import { fieldsOf, inputOf, parseField, type SchemaField } from './schema-fields.js';

const PICKABLE_ASSETS = 200;

type Mode = 'form' | 'json';
type Control = ControlProps & { name: string; required: boolean };

export function InputForm({
  schema,
  onSubmit,
  children,
}: {
  schema: JsonObject;
  onSubmit: (input: JsonObject) => void;
  children: ReactNode;
}): ReactNode {
  const fields = fieldsOf(schema);
  const form = useRef<HTMLFormElement>(null);
  /** The text that the JSON editor opened with, while it is open. */
  const [json, setJson] = useState<string>();
  const [problem, setProblem] = useState<Error>();

  function withInput(use: (input: JsonObject) => void): void {
    const data = new FormData(form.current ?? undefined);
    try {
      use(json === undefined ? inputOf(fields, data) : (parseField(textOf(data, 'json'), 'The input') as JsonObject));
      setProblem(undefined);
    } catch (error) {
      setProblem(error as Error);
    }
  }

  return (
    <Section
      title="Input"
      action={
        <Segments<Mode>
          label="Editor"
          value={json === undefined ? 'form' : 'json'}
          onChange={(mode) =>
            mode === 'form' ? setJson(undefined) : withInput((input) => setJson(formatValue(input)))
          }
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
        noValidate={json !== undefined}
        onSubmit={(event) => {
          event.preventDefault();
          withInput(onSubmit);
        }}
      >
        <div className="stack" hidden={json !== undefined}>
          {fields.length === 0 && <p className="muted">Its schema names no fields.</p>}
          {fields.map((field, index) => (
            <Labelled
              key={field.name}
              label={
                <>
                  {field.title} {!field.isRequired && <span className="help">optional</span>}
                </>
              }
              help={field.help}
            >
              {(props) => <FieldControl field={field} {...props} name={`field-${index}`} required={field.isRequired} />}
            </Labelled>
          ))}
        </div>
        {json !== undefined && (
          <textarea
            name="json"
            className="code"
            aria-label="Input as JSON"
            rows={10}
            spellCheck={false}
            defaultValue={json}
          />
        )}
        <ErrorNote error={problem} />
        <div className="cluster">{children}</div>
      </form>
    </Section>
  );
}

function FieldControl({ field, ...control }: Control & { field: SchemaField }): ReactNode {
  const { kind, isList, choices, fallback } = field;
  const byDefault = fallback === undefined ? undefined : formatValue(fallback);
  switch (kind) {
    case 'asset':
      return <AssetPicker isList={isList} {...control} />;
    case 'choice':
      return (
        <select {...control} multiple={isList}>
          {!isList && <option value="">{byDefault ? `Default: ${byDefault}` : 'Choose…'}</option>}
          {choices.map((choice, index) => (
            <option key={index} value={index}>
              {formatValue(choice)}
            </option>
          ))}
        </select>
      );
    case 'number':
      // Not `type="number"`, which refuses or rounds what a double cannot hold.
      return (
        <input {...control} placeholder={byDefault ?? (isList ? 'Numbers, with commas between them' : 'A number')} />
      );
    case 'text':
      return <textarea {...control} rows={1} placeholder={byDefault ?? (isList ? 'One on each line' : undefined)} />;
    case 'json':
      return <textarea {...control} className="code" rows={3} spellCheck={false} placeholder={byDefault ?? 'JSON'} />;
  }
}

function AssetPicker({ isList, ...control }: Control & { isList: boolean }): ReactNode {
  const assets = useOperation('assets.list', { limit: PICKABLE_ASSETS }).data ?? [];
  const [picked, setPicked] = useState<string[]>([]);
  const pickAlso = (added: Asset[]): void => {
    if (added.length > 0) setPicked((before) => [...(isList ? before : []), ...added.map(({ id }) => id)]);
  };
  return (
    <div className="picker">
      <select
        {...control}
        multiple={isList}
        value={isList ? picked : (picked[0] ?? '')}
        onChange={({ target }) => setPicked([...target.selectedOptions].map(({ value }) => value))}
      >
        {!isList && <option value="">Choose an asset…</option>}
        {assets.map(({ id, name, size }) => (
          <option key={id} value={id}>
            {name} ({formatBytes(size)})
          </option>
        ))}
      </select>
      <FileButton icon={Upload} multiple={isList} onFiles={(files) => void uploadAssets(files).then(pickAlso)}>
        Upload
      </FileButton>
    </div>
  );
}
