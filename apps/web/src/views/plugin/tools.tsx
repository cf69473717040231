import { Wrench } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useAction } from '../../api/queries.js';
import type { PluginInfo } from '../../api/types.js';
import { Button, SelectField, TextField } from '../../ui/controls.js';
import { ActionButton } from '../../ui/dialog.js';
import { Empty, ErrorNote, Warnings } from '../../ui/feedback.js';
import { counted } from '../../ui/format.js';
import { Pager, useListState } from '../../ui/lists.js';
import { Section } from '../../ui/view.js';
import { ToolList } from '../tools/tools.js';
import { Commands } from './commands.js';

const POSITIONS = {
  ask: 'Ask me before an agent runs them',
  allow: 'Let agents run them without asking me',
  on: 'Offer them to agents',
  off: 'Hide them from agents',
};

export function ToolsTab({ id, status, tools, toolProblems, commands }: PluginInfo): ReactNode {
  const list = useListState();
  const { offset, limit } = list.paging;
  const ask = useAction('tools.overview', { showsError: true });
  const canRun = status !== 'disabled' && status !== 'needs-setup';
  const isUnlisted = canRun && tools.length === 0;
  const { mutate } = ask;
  useEffect(() => {
    if (isUnlisted) mutate({ id });
  }, [isUnlisted, id, mutate]);
  return (
    <>
      <Warnings of={toolProblems.map(({ message }) => message)} />
      <ErrorNote error={ask.error} />
      {tools.length > 0 ? (
        <Section title={counted(tools.length, 'tool')} action={tools.length > 1 && <SetMany id={id} />}>
          <ToolList tools={tools.slice(offset, offset + limit)} />
        </Section>
      ) : (
        <Empty
          icon={Wrench}
          title="No tools are listed yet"
          action={
            canRun && (
              <Button busy={ask.isPending} onClick={() => ask.mutate({ id })}>
                {ask.isPending ? 'Asking it…' : 'Ask it again'}
              </Button>
            )
          }
        >
          A plugin names its tools when it starts{canRun ? '.' : ', which it can once it is set up and turned on.'}
        </Empty>
      )}
      <Pager list={list} more={tools.length > offset + limit} />
      <Commands commands={commands} />
    </>
  );
}

function SetMany({ id }: { id: string }): ReactNode {
  const [position, setPosition] = useState<keyof typeof POSITIONS>('ask');
  return (
    <ActionButton
      button={{ children: 'Change several…' }}
      title="Change several tools"
      verb="Change"
      operation="tools.setMatching"
      params={(field) => ({ pattern: field('pattern').trim() || id, position })}
      said={({ length }) => `Changed ${counted(length, 'tool')}.`}
    >
      <SelectField label="What to do" options={POSITIONS} value={position} onChange={setPosition} />
      <TextField
        label="Which"
        name="pattern"
        help="Leave it empty for all of its tools, or give a pattern such as github__get_*"
      />
    </ActionButton>
  );
}
