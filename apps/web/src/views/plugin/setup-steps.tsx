import { describeGrant } from '@plugyard/core';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useOperation } from '../../api/queries.js';
import { Button, OperationButton } from '../../ui/controls.js';
import { Dialog } from '../../ui/dialog.js';
import { Row } from '../../ui/view.js';
import { grantParams } from './permissions.js';
import { SetupDialog } from './setup-dialog.js';

export function SetupSteps(props: { id: string; title: string; onClose: (isComplete: boolean) => void }): ReactNode {
  const [isAnswered, setAnswered] = useState(false);
  if (isAnswered) return <OffersDialog {...props} onClose={() => props.onClose(true)} />;
  return (
    <SetupDialog
      {...props}
      kind="setup"
      onClose={(isComplete) => (isComplete ? setAnswered(true) : props.onClose(false))}
    />
  );
}

/** The last step of a setup: what its settings call for, and only the owner can allow. It closes when none is left. */
function OffersDialog({ id, title, onClose }: { id: string; title: string; onClose: () => void }): ReactNode {
  const { data, isPending } = useOperation('plugins.info', { id });
  const grants = data?.permissions.offered ?? [];
  const isOver = !isPending && grants.length === 0;
  const close = useEffectEvent(onClose);
  useEffect(() => {
    if (isOver) close();
  }, [isOver]);
  if (isPending || isOver) return null;
  return (
    <Dialog title={title} onClose={onClose} footer={<Button onClick={onClose}>Not now</Button>}>
      <ul className="list">
        {grants.map((grant) => (
          <Row
            key={grant.target}
            title={<strong>{describeGrant(grant)}</strong>}
            detail="Its settings name this server on your machine."
          >
            <OperationButton operation="plugins.grant" params={grantParams(id, grant)}>
              Allow
            </OperationButton>
          </Row>
        ))}
      </ul>
    </Dialog>
  );
}
