import type { ParamsOf } from '@plugyard/host-daemon/client';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useAction } from '../../api/queries.js';
import { locale } from '../../api/request.js';
import type { DialogStep } from '../../api/types.js';
import { Button } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { Note } from '../../ui/feedback.js';
import { answerOf, Question } from '../../ui/question.js';
import { toast } from '../../ui/toasts.js';
import { BindingOffers } from './keys.js';

const ACTION_LABELS = { back: 'Back', clear: 'Clear it', skip: 'Skip', keep: 'Keep as it is' };

interface Props {
  id: string;
  title: string;
  kind: Exclude<ParamsOf<'settings.begin'>['kind'], 'menu'>;
  /** What was answered is saved, whether or not it is complete. */
  onClose: (isComplete: boolean) => void;
}

/** Shows the host's settings dialog until it is done. The host decides what to ask, and in what order. */
export function SetupDialog({ id, title, kind, onClose }: Props): ReactNode {
  const [step, setStep] = useState<DialogStep>();
  function onDone(next: DialogStep): void {
    if (next.view.type === 'question') return setStep(next);
    if (next.said.length > 0) toast(next.said.join('\n'));
    onClose(true);
  }
  const begin = useAction('settings.begin', { onDone, showsError: true });
  const advance = useAction('settings.advance', { onDone, showsError: true });
  const open = useEffectEvent(() => begin.mutate({ id, kind, locale }));
  useEffect(() => open(), []);

  if (step?.view.type !== 'question') {
    return begin.error && <Dialog title={title} onClose={() => onClose(false)} error={begin.error} />;
  }
  const { field, actions, problem } = step.view;
  const answer = (given: ParamsOf<'settings.advance'>['answer']): void => {
    if (!advance.isPending) advance.mutate({ id, state: step.state, answer: given, locale });
  };
  return (
    <Dialog
      title={title}
      onClose={() => onClose(false)}
      onSubmit={(form) => answer({ type: 'value', value: answerOf(field, form) })}
      verb="Save"
      action={advance}
      error={advance.error ?? problem}
      footer={actions.toReversed().map((type) => (
        <Button key={type} look="quiet" onClick={() => answer({ type })}>
          {ACTION_LABELS[type]}
        </Button>
      ))}
    >
      {step.said.length > 0 && (
        <Note tone="good">
          <p className="lines" role="status">
            {step.said.join('\n')}
          </p>
        </Note>
      )}
      <Question key={field.key} field={field} />
      {field.type === 'secret' && <BindingOffers id={id} />}
    </Dialog>
  );
}
