import type { ApprovalDecision } from '@plugyard/core';
import type { PendingApproval } from '@plugyard/host-daemon/client';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { isNotFound, refresh } from '../../api/queries.js';
import { client } from '../../api/request.js';
import { Button } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { ErrorNote } from '../../ui/feedback.js';
import { counted } from '../../ui/format.js';
import { Section, Value } from '../../ui/view.js';

/** It answers the calls that were waiting when it opened, and so none that the owner has not seen. */
export function AnswerAll({ pending }: { pending: PendingApproval[] }): ReactNode {
  const [shown, setShown] = useState<PendingApproval[]>();
  const close = (): void => setShown(undefined);
  const answer = useMutation({
    async mutationFn(decision: ApprovalDecision) {
      for (const { id } of shown ?? []) {
        // One that has ended meanwhile needs no answer.
        await client
          .call('approvals.answer', { id, decision })
          .catch((error: unknown) => isNotFound(error) || Promise.reject(error));
      }
    },
    onSuccess: close,
    onSettled: refresh,
  });
  return (
    <>
      {pending.length > 1 && <Button onClick={() => setShown(pending)}>Answer all…</Button>}
      {shown && (
        <Dialog
          title={`Answer ${counted(shown.length, 'call')}`}
          isWide
          onClose={close}
          footer={
            <>
              <Button busy={answer.isPending} onClick={() => answer.mutate('deny')}>
                Deny all
              </Button>
              <Button look="primary" busy={answer.isPending} onClick={() => answer.mutate('once')}>
                Allow each once
              </Button>
            </>
          }
        >
          {shown.map(({ id, tool, caller = 'an agent', input }) => (
            <Section key={id} title={tool} help={`For ${caller}`}>
              <Value value={input} />
            </Section>
          ))}
          <ErrorNote error={answer.error} />
        </Dialog>
      )}
    </>
  );
}
