import type { Answer, JsonObject, PendingQuestion } from '@plugyard/core';
import { type ReactNode, useState } from 'react';
import { useAction, useOperation } from '../api/queries.js';
import { Button } from '../ui/controls.js';
import { CLICK_GUARD_MS, useSettled } from '../ui/use-settled.js';
import { OutsideLink } from '../ui/view.js';
import { type Draft, type Problem, readObject } from '../views/tools/draft.js';
import { FormContext, Members } from '../views/tools/fields.js';
import { fieldsOf } from '../views/tools/schema-fields.js';

/** The oldest question that a call is waiting on. It is shown on every view, since the call may be from any of them. */
export function Questions(): ReactNode {
  const [first, ...others] = useOperation('questions.list', {}).data ?? [];
  return first && <Waiting key={first.id} question={first} more={others.length} />;
}

function Waiting({ question, more }: { question: PendingQuestion; more: number }): ReactNode {
  const { id, kind, instance, caller, message, schema, url } = question;
  const answer = useAction('questions.answer');
  const isSettled = useSettled(true, CLICK_GUARD_MS, false);
  const disabled = !isSettled || (!answer.isIdle && !answer.isError);
  const button = (label: string, given: Answer, look?: 'primary'): ReactNode => (
    <Button look={look} disabled={disabled} onClick={() => answer.mutate({ id, ...given })}>
      {label}
    </Button>
  );
  const decline = button(kind === 'host' ? 'Refuse' : 'Decline', { action: 'decline' });
  return (
    <article className="card approval stack" aria-label={`A question from ${instance}`}>
      <p className="help">
        A call of <strong>{instance}</strong>
        {caller && ` by ${caller}`} is waiting for you.{more > 0 && ` ${more} more will follow.`}
      </p>
      <p>{message}</p>
      {url && <Address url={url} />}
      {schema ? (
        <Form schema={schema} onSubmit={(content) => answer.mutate({ id, action: 'accept', content })}>
          <Button look="primary" type="submit" disabled={disabled}>
            Send
          </Button>
          {decline}
        </Form>
      ) : (
        <div className="cluster">
          {button(kind === 'host' ? 'Allow this host' : 'Done', { action: 'accept' }, 'primary')}
          {kind === 'host' && button('Allow every public host', { action: 'accept', content: { anyHost: true } })}
          {decline}
        </div>
      )}
    </article>
  );
}

interface FormProps {
  schema: JsonObject;
  onSubmit: (content: JsonObject) => void;
  children: ReactNode;
}

function Form({ schema, onSubmit, children }: FormProps): ReactNode {
  const fields = fieldsOf(schema);
  const [draft, edit] = useState<Draft>({});
  const [problems, setProblems] = useState<Problem[]>([]);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const found: Problem[] = [];
        const content = readObject(fields, draft, found);
        setProblems(found);
        if (found.length === 0) onSubmit(content);
      }}
    >
      <FormContext value={{ problems, upload: () => {} }}>
        <Members fields={fields} draft={draft} path="" edit={edit} />
      </FormContext>
      <div className="cluster">{children}</div>
    </form>
  );
}

/** The address comes from the plugin, so it is shown whole, and only a web address is a link. */
function Address({ url }: { url: string }): ReactNode {
  if (!/^https?:\/\//i.test(url)) return <code>{url}</code>;
  return <OutsideLink href={url}>{url}</OutsideLink>;
}
