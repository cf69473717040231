import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { client } from '../../api/request.js';
import type { PluginInfo } from '../../api/types.js';
import { TextField } from '../../ui/controls.js';
import { Dialog, DialogButton, textOf } from '../../ui/dialog.js';
import { Row, Section, Value } from '../../ui/view.js';

type Command = PluginInfo['commands'][number];

export function Commands({ commands }: { commands: Command[] }): ReactNode {
  if (commands.length === 0) return null;
  return (
    <Section title="Commands" help="You can also type these in a chat." list="roomy">
      {commands.map((command) => (
        <Row key={command.name} title={<code>/{command.name}</code>} detail={command.description}>
          <DialogButton
            aria-label={`Run /${command.name}`}
            dialog={(onClose) => <CommandDialog {...command} onClose={onClose} />}
          >
            Run…
          </DialogButton>
        </Row>
      ))}
    </Section>
  );
}

function CommandDialog({ name, qualifiedName, description, onClose }: Command & { onClose: () => void }): ReactNode {
  const [replies, setReplies] = useState<string[]>([]);
  const onEvent = (reply: string): void => setReplies((earlier) => [...earlier, reply]);
  const run = useMutation({
    mutationFn: (text: string) => client.call('commands.run', { name: qualifiedName, text }, { onEvent }),
    onMutate: () => setReplies([]),
  });
  return (
    <Dialog
      title={`/${name}`}
      onClose={onClose}
      onSubmit={(form) => run.mutate(textOf(form, 'text'))}
      verb="Run"
      action={run}
      error={run.data?.ok === false ? run.data.error : undefined}
    >
      <TextField label="Text" name="text" help={description} />
      {(replies.length > 0 || run.data?.ok) && <Value value={replies.join('\n\n') || 'Done.'} />}
    </Dialog>
  );
}
