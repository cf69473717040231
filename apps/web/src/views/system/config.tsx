import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { useAction, useOperation } from '../../api/queries.js';
import type { Field } from '../../api/types.js';
import { Button } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { Loaded } from '../../ui/feedback.js';
import { answerOf, Question } from '../../ui/question.js';
import { Fields } from '../plugin/settings.js';

/** `?edit=KEY` in the address opens that setting, so that an error's remedy can lead to it. */
export function ConfigTab(): ReactNode {
  const [params, setParams] = useSearchParams();
  const setKey = (edit?: string): void => setParams(edit ? { edit } : {}, { replace: true });
  const config = useOperation('config.list', {});
  const edited = config.data?.find((field) => field.key === params.get('edit'));
  return (
    <>
      <Loaded query={config}>{(fields) => <Fields fields={fields} onEdit={setKey} />}</Loaded>
      {edited && <ConfigDialog field={edited} onClose={() => setKey()} />}
    </>
  );
}

function ConfigDialog({ field, onClose }: { field: Field; onClose: () => void }): ReactNode {
  const { key, source } = field;
  const set = useAction('config.set', { said: () => 'Saved.', onDone: onClose, showsError: true });
  return (
    <Dialog
      title="Change a setting"
      onClose={onClose}
      onSubmit={(form) => set.mutate({ key, value: answerOf(field, form) })}
      verb="Save"
      action={set}
      footer={
        source === 'owner' && (
          <Button look="quiet" onClick={() => set.mutate({ key, value: '' })}>
            Use the default
          </Button>
        )
      }
    >
      <Question field={field} />
    </Dialog>
  );
}
