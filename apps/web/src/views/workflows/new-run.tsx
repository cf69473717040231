import type { ResultOf } from '@plugyard/host-daemon/client';
import { useMutation } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useAction } from '../../api/queries.js';
import { tabStore, useStore } from '../../store.js';
import { Button, CodeField, FileButton, TextField } from '../../ui/controls.js';
import { Dialog, textOf } from '../../ui/dialog.js';
import { Badge } from '../../ui/feedback.js';
import { formatValue } from '../../ui/format.js';
import { toastError } from '../../ui/toasts.js';
import { Row, Section } from '../../ui/view.js';
import { startRun } from './start.js';

const EXAMPLE = 'nodes:\n  first:\n    tool: weather__forecast\n    input: { city: Oslo }';

interface Source {
  file: string;
  text: string;
}

/** First the workflow is checked. Then the owner sees which tools it calls, and gives its inputs. */
export function NewRunDialog({ onClose }: { onClose: () => void }): ReactNode {
  const saved = tabStore<Source>('plugyard:workflow', { file: 'workflow.yaml', text: '' });
  const source = useStore(saved);
  const check = useAction('workflows.check', { showsError: true });
  if (check.data) return <Confirm source={source} workflow={check.data} onBack={check.reset} onClose={onClose} />;
  const open = async (file: File): Promise<void> => saved.set({ file: file.name, text: await file.text() });
  return (
    <Dialog
      title="Run a workflow"
      isWide
      onClose={onClose}
      onSubmit={() => check.mutate(source)}
      verb="Check it"
      action={check}
      footer={
        <FileButton
          icon={FileText}
          accept=".yaml,.yml,.json"
          onFiles={([file]) => file && void open(file).catch(toastError)}
        >
          Open a file
        </FileButton>
      }
    >
      <CodeField
        label="Workflow"
        help="YAML or JSON. Nothing runs yet."
        required
        placeholder={EXAMPLE}
        value={source.text}
        onChange={({ target }) => saved.set({ ...source, text: target.value })}
      />
    </Dialog>
  );
}

interface ConfirmProps {
  source: Source;
  workflow: ResultOf<'workflows.check'>;
  onBack: () => void;
  onClose: () => void;
}

function Confirm({ source, workflow, onBack, onClose }: ConfirmProps): ReactNode {
  const [, navigate] = useLocation();
  const start = useMutation({
    mutationFn(form: FormData) {
      // The host reads a text as the type of that input's default.
      const given = Object.keys(workflow.inputs).map((key) => [key, textOf(form, key)] as const);
      return startRun('workflows.run', { ...source, inputs: Object.fromEntries(given.filter(([, text]) => text)) });
    },
    onSuccess: (id) => navigate(`/workflows/${id}`),
  });
  return (
    <Dialog
      title={`Run ${workflow.name ?? workflow.file}?`}
      isWide
      onClose={onClose}
      onSubmit={start.mutate}
      verb="Run"
      action={start}
      footer={<Button onClick={onBack}>Back</Button>}
    >
      {Object.entries(workflow.inputs).map(([key, fallback]) => (
        <TextField
          key={key}
          label={key}
          name={key}
          required={fallback === null}
          placeholder={fallback === null ? undefined : formatValue(fallback)}
        />
      ))}
      <Section title="Nodes" help="Pressing Run is your approval of these calls." list="compact">
        {workflow.nodes.map(({ id, tool, readOnly }) => (
          <Row key={id} title={id} detail={<code>{tool}</code>}>
            {readOnly ? <Badge tone="good">Read-only</Badge> : <Badge tone="warn">Has effects</Badge>}
          </Row>
        ))}
      </Section>
    </Dialog>
  );
}
