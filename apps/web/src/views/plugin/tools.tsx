import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '../../api/queries.js';
import type { PluginInfo } from '../../api/types.js';
import { Button } from '../../ui/controls.js';
import { Empty, Note } from '../../ui/feedback.js';
import { Pager, useListState } from '../../ui/lists.js';
import { ToolList } from '../tools/tools.js';

export function ToolsTab({ id, status, tools, toolProblems }: PluginInfo): ReactNode {
  const list = useListState();
  const { offset, limit } = list.paging;
  const ask = useAction('tools.overview', { said: (found) => `It lists ${found.length || 'no'} tools.` });
  const canRun = status !== 'disabled' && status !== 'needs-setup';
  return (
    <>
      {toolProblems.map(({ message }) => (
        <Note key={message} tone="warn">
          {message}
        </Note>
      ))}
      {tools.length > 0 ? (
        <ToolList tools={tools.slice(offset, offset + limit)} />
      ) : (
        <Empty
          icon={Wrench}
          title="No tools are listed yet"
          action={
            canRun && (
              <Button busy={ask.isPending} onClick={() => ask.mutate({ id })}>
                Ask it now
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
