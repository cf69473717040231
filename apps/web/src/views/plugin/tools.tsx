import { Wrench } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useAction } from '../../api/queries.js';
import type { PluginInfo } from '../../api/types.js';
import { Button } from '../../ui/controls.js';
import { Empty, ErrorNote, Note } from '../../ui/feedback.js';
import { Pager, useListState } from '../../ui/lists.js';
import { ToolList } from '../tools/tools.js';

export function ToolsTab({ id, status, tools, toolProblems }: PluginInfo): ReactNode {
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
      {toolProblems.map(({ message }) => (
        <Note key={message} tone="warn">
          {message}
        </Note>
      ))}
      <ErrorNote error={ask.error} />
      {tools.length > 0 ? (
        <ToolList tools={tools.slice(offset, offset + limit)} />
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
    </>
  );
}
