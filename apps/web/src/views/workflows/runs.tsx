import { Play, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOperation } from '../../api/queries.js';
import { DialogButton } from '../../ui/dialog.js';
import { Empty, Loaded } from '../../ui/feedback.js';
import { counted, formatTime } from '../../ui/format.js';
import { Pager, useListState } from '../../ui/lists.js';
import { Outcome } from '../../ui/outcome.js';
import { Row, View } from '../../ui/view.js';
import { NewRunDialog } from './new-run.js';

/** The end of a run has no event of its own. */
export const RUN_POLL = { refetchInterval: 2000 };

export function RunsView(): ReactNode {
  const list = useListState();
  const { offset, limit } = list.paging;
  return (
    <View
      title="Workflows"
      lead="Runs of workflows, newest first."
      actions={
        <DialogButton look="primary" icon={Play} dialog={(onClose) => <NewRunDialog onClose={onClose} />}>
          Run a workflow
        </DialogButton>
      }
    >
      <Loaded query={useOperation('workflows.runs', { limit: offset + limit + 1 }, RUN_POLL)}>
        {(runs) =>
          runs.length === 0 ? (
            <Empty icon={Workflow} title="No runs yet">
              A workflow chains tools in a YAML file. Run one, and watch it here.
            </Empty>
          ) : (
            <>
              <ul className="list" aria-label="Runs">
                {runs.slice(offset, offset + limit).map(({ id, name, createdAt, status, nodes, finished }) => (
                  <Row
                    key={id}
                    title={name}
                    href={`/workflows/${id}`}
                    detail={`${formatTime(createdAt)} · ${finished} of ${counted(nodes, 'node')} done`}
                  >
                    <Outcome status={status} hasLabel />
                  </Row>
                ))}
              </ul>
              <Pager list={list} more={runs.length > offset + limit} />
            </>
          )
        }
      </Loaded>
    </View>
  );
}
