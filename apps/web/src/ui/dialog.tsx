import type { ErrorInfo } from '@plugyard/core';
import type { OperationName, ParamsOf } from '@plugyard/host-daemon/client';
import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { type Feedback, useAction } from '../api/queries.js';
import { Button, type ButtonProps } from './controls.js';
import { ErrorNote } from './feedback.js';

interface DialogProps {
  title: string;
  isWide?: boolean;
  /** The label of the button that submits it. */
  verb?: string;
  isDangerous?: boolean;
  /** What submitting starts. The button is busy while it is pending, and its error is shown below the content. */
  action?: { isPending: boolean; error?: Error | null };
  /** Shown in place of the action's. */
  error?: Error | ErrorInfo | null;
  /** Further buttons, before the one that submits. */
  footer?: ReactNode;
  onSubmit?: (form: FormData) => void;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. The browser keeps the focus inside it, and gives it back afterwards. */
export function Dialog(props: DialogProps): ReactNode {
  const { title, isWide, verb, isDangerous, action, error, footer, onSubmit, onClose, children } = props;
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [blank, setBlank] = useState<ErrorInfo>();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input:checked, input:not([type=checkbox], [hidden]), textarea')?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      data-wide={isWide}
      onCancel={(event) => {
        if (event.target !== ref.current) return;
        event.preventDefault();
        onClose();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const problem = findBlank(event.currentTarget);
          setBlank(problem);
          if (!problem) onSubmit?.(new FormData(event.currentTarget));
        }}
      >
        <header>
          <h2 id={titleId}>{title}</h2>
          <Button look="quiet" icon={X} aria-label="Close" onClick={onClose} />
        </header>
        <div className="dialog-body stack" tabIndex={0}>
          {children}
          <ErrorNote error={error ?? action?.error} />
          <ErrorNote error={blank} />
        </div>
        {(footer || verb) && (
          <footer>
            {footer}
            {verb && (
              <Button type="submit" look={isDangerous ? 'danger' : 'primary'} busy={action?.isPending}>
                {verb}
              </Button>
            )}
          </footer>
        )}
      </form>
    </dialog>
  );
}

/** The browser takes spaces for a value, and in a password field the owner cannot see that they are not one. */
function findBlank(form: HTMLFormElement): ErrorInfo | undefined {
  const inputs = form.querySelectorAll<HTMLInputElement>('[required], [type=password]');
  const input = [...inputs].find(({ value }) => /^\s+$/.test(value));
  input?.focus();
  return (
    input && {
      code: 'INPUT_INVALID',
      message: `“${input.labels?.[0]?.textContent}” holds only spaces.`,
      hint: 'Type a value.',
    }
  );
}

interface DialogButtonProps extends Omit<ButtonProps, 'onClick'> {
  dialog: (onClose: () => void) => ReactNode;
}

/** A button that shows a dialog until that closes. */
export function DialogButton({ dialog, ...button }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}

interface ActionDialogProps<Name extends OperationName> extends Omit<DialogProps, 'onClose'>, Feedback<Name> {
  operation: Name;
  /** `field` gives the text of the control of that name, or the empty string. */
  params: (field: (name: string) => string) => ParamsOf<Name>;
}

/** A button whose dialog asks for a yes, or for a few fields, and then runs one operation. */
export function ActionButton<Name extends OperationName>({
  button,
  ...dialog
}: ActionDialogProps<Name> & { button: ButtonProps }): ReactNode {
  return <DialogButton {...button} dialog={(onClose) => <ActionDialog {...dialog} onClose={onClose} />} />;
}

export function ActionDialog<Name extends OperationName>(
  props: ActionDialogProps<Name> & { onClose: () => void },
): ReactNode {
  const { operation, params, said, onDone, onClose, ...dialog } = props;
  const action = useAction(operation, {
    said,
    showsError: true,
    onDone(result) {
      onClose();
      onDone?.(result);
    },
  });
  return (
    <Dialog
      {...dialog}
      action={action}
      onClose={onClose}
      onSubmit={(form) => action.mutate(params((name) => textOf(form, name)))}
      footer={<Button onClick={onClose}>Cancel</Button>}
    />
  );
}

export function textOf(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}
