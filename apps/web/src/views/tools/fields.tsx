import { type Asset, formatBytes, stringifyJson } from '@plugyard/core';
import { Plus, Trash2, Upload } from 'lucide-react';
import { createContext, type ReactNode, use, useRef, useState } from 'react';
import { useOperation } from '../../api/queries.js';
import { Button, type ControlProps, FileButton, Labelled, type Labelling } from '../../ui/controls.js';
import { formatValue } from '../../ui/format.js';
import { toast } from '../../ui/toasts.js';
import { type Draft, memberDraft, pathTo, type Problem } from './draft.js';
import type { SchemaField } from './schema-fields.js';

const PICKABLE_ASSETS = 200;

interface Form {
  problems: Problem[];
  /** The form is not sent until the files have arrived, and `onAdded` has had them. */
  upload: (files: File[], onAdded: (assets: Asset[]) => void) => void;
}

export const FormContext = createContext<Form>({ problems: [], upload() {} });

interface Editing {
  draft: Draft;
  path: string;
  /** It takes a function, since an upload ends long after the draft that it began with. */
  edit: (change: (draft: Draft) => Draft) => void;
}

type FieldProps = Editing & { field: SchemaField };

export function Members({ fields, draft, path, edit }: Editing & { fields: SchemaField[] }): ReactNode {
  const unnamed = Object.keys(draft.rest ?? {});
  return (
    <>
      {fields.map((field) => (
        <Field
          key={field.name}
          field={field}
          draft={memberDraft(draft, field)}
          path={pathTo(path, field.name)}
          edit={(change) =>
            edit((old) => ({ ...old, members: { ...old.members, [field.name]: change(memberDraft(old, field)) } }))
          }
        />
      ))}
      {unnamed.length > 0 && <p className="help">Also sent, as given in the JSON editor: {unnamed.join(', ')}.</p>}
    </>
  );
}

function Field(props: FieldProps): ReactNode {
  const { field, draft, path } = props;
  const { problems } = use(FormContext);
  const kind = draft.json === undefined ? field.kind : 'json';
  if (kind === 'object') return <Group {...props} />;
  const labelling = {
    label: <Title {...field} />,
    help: field.help,
    problem: problems.find((problem) => `${problem.path}.`.startsWith(`${path}.`))?.message,
  };
  if (kind === 'asset') return <AssetField {...props} labelling={labelling} />;
  return (
    <Labelled {...labelling}>
      {(control) => <Control {...props} field={{ ...field, kind }} control={control} />}
    </Labelled>
  );
}

function Title({ title, isRequired }: SchemaField): ReactNode {
  return (
    <>
      {title} {!isRequired && <span className="help">optional</span>}
    </>
  );
}

/** An object, or a list of them. */
function Group({ field, draft, path, edit }: FieldProps): ReactNode {
  const { title, help, isList, isRequired } = field;
  const { items = [] } = draft;
  const button = useRef<HTMLButtonElement>(null);
  const editItems = (change: (items: Draft[]) => Draft[]): void => edit((old) => ({ items: change(old.items ?? []) }));
  const isOpen = isRequired || draft.members !== undefined;
  return (
    <fieldset className="field">
      <legend>
        <Title {...field} />
      </legend>
      {help && <p className="help">{help}</p>}
      {!isList && isOpen && (
        <div className="nested stack">
          <Members fields={field.members()} draft={draft} path={path} edit={edit} />
        </div>
      )}
      {items.map((item, index) => (
        <div key={item.key} className="nested stack" role="group" aria-label={`${title} ${index + 1}`}>
          <div className="cluster">
            <span className="help grow">Item {index + 1}</span>
            <Button
              look="quiet"
              icon={Trash2}
              aria-label={`Remove ${title} ${index + 1}`}
              onClick={() => {
                editItems((old) => old.filter(({ key }) => key !== item.key));
                button.current?.focus();
              }}
            />
          </div>
          <Members
            fields={field.members()}
            draft={item}
            path={pathTo(path, index)}
            edit={(change) => editItems((old) => old.map((other) => (other.key === item.key ? change(other) : other)))}
          />
        </div>
      ))}
      {isList && (
        <Button ref={button} icon={Plus} onClick={() => editItems((old) => [...old, { key: Math.random() }])}>
          Add to {title}
        </Button>
      )}
      {!isList && !isRequired && (
        <Button icon={isOpen ? Trash2 : Plus} onClick={() => edit(() => (isOpen ? {} : { members: {} }))}>
          {isOpen ? 'Leave out' : 'Fill in'} {title}
        </Button>
      )}
    </fieldset>
  );
}

function Control({ field, draft, edit, control }: FieldProps & { control: ControlProps }): ReactNode {
  const { kind, isList, choices, fallback } = field;
  const byDefault = fallback === undefined ? undefined : formatValue(fallback);
  if (kind === 'choice') {
    const options = choices.map((choice): Option => [stringifyJson(choice), formatValue(choice)]);
    const none = byDefault ? `Default: ${byDefault}` : 'Choose…';
    return <Select {...{ control, isList, options, none, draft, edit }} />;
  }
  if (kind === 'json') {
    return (
      <textarea
        {...control}
        className="code"
        rows={3}
        spellCheck={false}
        placeholder={byDefault ?? 'JSON'}
        value={draft.json ?? ''}
        onChange={({ target: { value } }) => edit(() => ({ json: value }))}
        onBlur={() => draft.json === '' && edit(() => ({}))}
      />
    );
  }
  // Not `type="number"`, which refuses or rounds what a double cannot hold.
  const Box = kind === 'number' && !isList ? 'input' : 'textarea';
  return (
    <Box
      {...control}
      rows={Box === 'textarea' ? 1 : undefined}
      placeholder={byDefault ?? (isList ? 'One on each line' : kind === 'number' ? 'A number' : undefined)}
      value={draft.texts?.[0] ?? ''}
      onChange={({ target: { value } }) => edit(() => ({ texts: [value] }))}
    />
  );
}

type Option = [value: string, label: string];

function Select(
  props: Omit<Editing, 'path'> & { control: ControlProps; isList: boolean; options: Option[]; none: string },
): ReactNode {
  const { control, isList, options, none, draft, edit } = props;
  const { texts: picked = [] } = draft;
  // What will be sent must be on show, even if it is not on offer.
  const unlisted = picked.filter((text) => text && !options.some(([value]) => value === text));
  return (
    <select
      {...control}
      multiple={isList}
      value={isList ? picked : (picked[0] ?? '')}
      onChange={({ target }) => edit(() => ({ texts: [...target.selectedOptions].map(({ value }) => value) }))}
    >
      {!isList && <option value="">{none}</option>}
      {[...options, ...unlisted.map((text): Option => [text, text])].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** A file is picked from the library, uploaded, or dropped on the field. */
function AssetField(props: FieldProps & { labelling: Labelling }): ReactNode {
  const { field, draft, edit, labelling } = props;
  const { isList, title } = field;
  const { upload } = use(FormContext);
  const [isOver, setOver] = useState(false);
  const assets = useOperation('assets.list', { limit: PICKABLE_ASSETS }).data ?? [];
  const options = assets.map(({ id, name, size }): Option => [id, `${name} (${formatBytes(size)})`]);
  const latest = useRef<File[]>(null);
  function take(files: File[]): void {
    latest.current = files;
    upload(files, (added) => {
      const ids = added.map(({ id }) => id);
      if (isList) return edit(({ texts = [] }) => ({ texts: [...texts, ...ids] }));
      // A large file that ends last must not replace a small one that was chosen after it.
      if (ids[0] && latest.current === files) edit(() => ({ texts: ids.slice(0, 1) }));
      if (ids[1]) toast(`${title} takes one file, so it has ${added[0]?.name}. The rest are among the assets.`);
    });
  }
  return (
    <div
      className="drop-field"
      data-over={isOver}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take([...event.dataTransfer.files]);
      }}
    >
      <Labelled {...labelling}>
        {(control) => (
          <div className="picker">
            <Select {...{ control, isList, options, draft, edit }} none="Choose an asset, or drop a file…" />
            <FileButton icon={Upload} multiple={isList} onFiles={take}>
              Upload
            </FileButton>
          </div>
        )}
      </Labelled>
    </div>
  );
}
