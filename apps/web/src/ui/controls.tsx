import type { OperationName, ParamsOf } from '@plugyard/host-daemon/client';
import { Check, Copy, LoaderCircle, type LucideIcon } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useRef, useState } from 'react';
import { Link } from 'wouter';
import { useAction, type Feedback } from '../api/queries.js';
import { toastError } from './toasts.js';

export interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'danger' | 'quiet';
  icon?: LucideIcon;
  /** It keeps the focus, as a disabled button would not, and takes no click. */
  busy?: boolean;
  /** Every click counts, as for turning pages. Otherwise a double click, or a key that is held, acts once. */
  repeats?: boolean;
}

export function Button({ look, icon: Icon, busy, repeats, onClick, children, ...props }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="button"
      data-look={look}
      title={props['aria-label']}
      aria-disabled={busy || undefined}
      onClick={(event) => (busy || (event.detail > 1 && !repeats) ? event.preventDefault() : onClick?.(event))}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && !repeats && event.preventDefault()}
      {...props}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function LinkButton({
  href,
  look,
  children,
}: { href: string } & Pick<ButtonProps, 'look' | 'children'>): ReactNode {
  return (
    <Link href={href} className="button" data-look={look}>
      {children}
    </Link>
  );
}

interface OperationButtonProps<Name extends OperationName> extends ButtonProps, Feedback<Name> {
  operation: Name;
  params: ParamsOf<Name>;
}

/** Runs one operation, and asks nothing first. With no feedback or icon of its own, it shows a tick when it is done. */
export function OperationButton<Name extends OperationName>(props: OperationButtonProps<Name>): ReactNode {
  const { operation, params, said, onDone, ...button } = props;
  const action = useAction(operation, { said, onDone });
  const tick = action.isSuccess && !said && !onDone ? Check : undefined;
  return <Button icon={tick} {...button} busy={action.isPending} onClick={() => action.mutate(params)} />;
}

export function FileButton({
  accept,
  multiple,
  onFiles,
  ...props
}: ButtonProps & { accept?: string; multiple?: boolean; onFiles: (files: File[]) => void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...props} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          target.value = '';
        }}
      />
    </>
  );
}

export function Toggle({
  label,
  isOn,
  busy,
  onChange,
}: {
  label: string;
  isOn: boolean;
  busy?: boolean;
  onChange: (isOn: boolean) => void;
}): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      className="toggle"
      aria-label={label}
      title={label}
      aria-checked={isOn}
      aria-disabled={busy || undefined}
      onClick={() => busy || onChange(!isOn)}
    />
  );
}

export function Segments<Value extends string>({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  options: { value: Value; label: string; count?: number }[];
  value: Value;
  onChange: (value: Value) => void;
}): ReactNode {
  return (
    <div className="segments" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label} {option.count !== undefined && <span className="muted">{option.count}</span>}
        </button>
      ))}
    </div>
  );
}

export interface ControlProps {
  id: string;
  'aria-describedby': string | undefined;
  'aria-invalid': true | undefined;
}

export interface Labelling {
  label: ReactNode;
  help?: string;
  problem?: string;
}

type Control = (props: ControlProps) => ReactNode;

/** A label, help and any problem around the control that `children` makes. */
export function Labelled({ label, help, problem, children }: Labelling & { children: Control }): ReactNode {
  const id = useId();
  const notes = [problem && `${id}-problem`, help && `${id}-help`].filter(Boolean).join(' ');
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': notes || undefined, 'aria-invalid': problem ? true : undefined })}
      {problem && (
        <p id={`${id}-problem`} role="alert" data-tone="bad" className="problem">
          {problem}
        </p>
      )}
      {help && (
        <p id={`${id}-help`} className="help">
          {help}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, help, ...input }: ComponentProps<'input'> & Omit<Labelling, 'problem'>): ReactNode {
  return (
    <Labelled label={label} help={help}>
      {(props) => <input autoComplete="off" spellCheck={false} {...props} {...input} />}
    </Labelled>
  );
}

export function CodeField({ label, help, problem, ...box }: ComponentProps<'textarea'> & Labelling): ReactNode {
  return (
    <Labelled label={label} help={help} problem={problem}>
      {(props) => <textarea className="code" autoComplete="off" spellCheck={false} {...props} {...box} />}
    </Labelled>
  );
}

export function SelectField<Value extends string>({
  label,
  options,
  value,
  onChange,
}: {
  label: string;
  /** The label of each value. */
  options: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}): ReactNode {
  return (
    <Labelled label={label}>
      {(props) => (
        <select {...props} value={value} onChange={({ target }) => onChange(target.value as Value)}>
          {Object.entries<string>(options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Checkbox({ children, ...input }: ComponentProps<'input'>): ReactNode {
  return (
    <label className="choice">
      <input type="checkbox" {...input} /> {children}
    </label>
  );
}

export function Copyable({ text, what }: { text: string; what: string }): ReactNode {
  return (
    <span className="copyable">
      <code>{text}</code>
      <CopyButton text={text} what={what} />
    </span>
  );
}

export function CopyButton({ text, what }: { text: string; what: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  if (!isSecureContext) return null;
  return (
    <Button
      look="quiet"
      icon={isCopied ? Check : Copy}
      aria-label={`Copy ${what}`}
      onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(true), toastError)}
      onBlur={() => setCopied(false)}
    />
  );
}
