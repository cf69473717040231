import type { ErrorInfo } from '@plugyard/core';
import type { OperationName, ParamsOf, ResultOf } from '@plugyard/host-daemon/client';
import { X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { useAction } from '../api/queries.js';
import { Button } from './controls.js';
import { ErrorNote } from './feedback.js';

interface DialogProps {
  title: string;
  isWide?: boolean;
  footer?: ReactNode;
  onSubmit?: (form: FormData) => void;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser keeps the focus inside it, and gives it back afterwards. */
export function Dialog({ title, isWide, footer, onSubmit, onClose, children }: DialogProps): ReactNode {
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
          <ErrorNote error={blank} />
        </div>
        {footer && <footer>{footer}</footer>}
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

interface ActionDialogProps<Name extends OperationName> {
  title: string;
  /** The label of the button that does it. */
  verb: string;
  isDangerous?: boolean;
  operation: Name;
  /** `field` gives the text of the control of that name, or the empty string. */
  params: (field: (name: string) => string) => ParamsOf<Name>;
  said?: (result: ResultOf<Name>) => string;
  onDone?: (result: ResultOf<Name>) => void;
  children: ReactNode;
}

/** A button whose dialog asks for a yes, or for a few fields, and then runs one operation. */
export function ActionButton<Name extends OperationName>({
  button,
  ...dialog
}: ActionDialogProps<Name> & { button: ComponentProps<typeof Button> }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {isOpen && <ActionDialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}

export function ActionDialog<Name extends OperationName>(
  props: ActionDialogProps<Name> & { onClose: () => void },
): ReactNode {
  const { title, verb, isDangerous, operation, params, said, onDone, onClose, children } = props;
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
      title={title}
      onClose={onClose}
      onSubmit={(form) => action.mutate(params((name) => textOf(form, name)))}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look={isDangerous ? 'danger' : 'primary'} busy={action.isPending}>
            {verb}
          </Button>
        </>
      }
    >
      {children}
      <ErrorNote error={action.error} />
    </Dialog>
  );
}

export function textOf(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}
