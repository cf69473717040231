import type { SettingValue } from '@plugyard/core';
import { type ReactNode, useState } from 'react';
import type { Field } from '../api/types.js';
import { Button, Labelled } from './controls.js';
import { textOf } from './dialog.js';
import { labelOf } from './format.js';

/** One setting as a control of a form. The host checks the answer. */
export function Question({ field }: { field: Field }): ReactNode {
  const { type, format, help, choices, examples, value, source } = field;
  const label = labelOf(field);
  const [text, setText] = useState(String(value ?? ''));
  if (choices.length > 0) {
    return (
      <fieldset className="field">
        <legend>{label}</legend>
        {help && <p className="help">{help}</p>}
        {choices.map((choice, index) => (
          <label key={String(choice.value)} className="choice">
            <input
              type="radio"
              name="answer"
              value={String(choice.value)}
              defaultChecked={choice.value === value}
              autoFocus={value === undefined ? index === 0 : choice.value === value}
            />
            {choice.label}
          </label>
        ))}
      </fieldset>
    );
  }
  const control = {
    name: 'answer',
    value: text,
    onChange: ({ target }: { target: { value: string } }) => setText(target.value),
    autoFocus: true,
    autoComplete: 'off',
    spellCheck: false,
  };
  return (
    <>
      <Labelled label={label} help={help}>
        {(props) =>
          type !== 'secret' && (format === 'json' || String(value).includes('\n')) ? (
            <textarea rows={6} {...props} {...control} />
          ) : (
            <input
              type={type === 'secret' ? 'password' : format === 'phone' ? 'tel' : 'text'}
              placeholder={type === 'secret' && source !== 'none' ? 'It is set. Type here to replace it.' : undefined}
              {...props}
              {...control}
            />
          )
        }
      </Labelled>
      {examples.length > 0 && (
        <div className="cluster" role="group" aria-label="Examples">
          {examples.map((example) => (
            <Button key={example} onClick={() => setText(example)}>
              {example}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

export function answerOf({ choices }: Field, form: FormData): SettingValue {
  const text = textOf(form, 'answer');
  return choices.find(({ value }) => String(value) === text)?.value ?? text;
}
