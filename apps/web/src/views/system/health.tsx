import { RefreshCw, Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '../../api/queries.js';
import { Button } from '../../ui/controls.js';
import { Badge, Empty } from '../../ui/feedback.js';
import { Row, Section } from '../../ui/view.js';

const VERDICTS = {
  ok: <Badge tone="good">Fine</Badge>,
  warning: <Badge tone="warn">Warning</Badge>,
  failed: <Badge tone="bad">Failed</Badge>,
};

/** The checks read the whole store, and calls wait meanwhile, so they run only when asked for. */
export function HealthTab(): ReactNode {
  const checkup = useAction('host.doctor');
  return (
    <Section
      title="Checks"
      help="What plugins need from this machine."
      action={
        <Button look="primary" icon={RefreshCw} busy={checkup.isPending} onClick={() => checkup.mutate({})}>
          Run the checks
        </Button>
      }
    >
      {checkup.data ? (
        <ul className="list" aria-label="Checks">
          {checkup.data.checks.map(({ name, status, detail, cure }) => (
            <Row key={name} title={<strong>{name}</strong>} detail={[detail, cure].join(' ')}>
              {VERDICTS[status]}
            </Row>
          ))}
        </ul>
      ) : (
        <Empty icon={Stethoscope} title="Not checked yet">
          If a plugin will not start, run the checks. They try the jail, Python, the key and the store.
        </Empty>
      )}
    </Section>
  );
}
