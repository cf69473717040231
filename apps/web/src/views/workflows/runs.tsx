import { Play, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { useOperation } from '../../api/queries.js';
import { Button } from '../../ui/controls.js';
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
  const [isStarting, setStarting] = useState(false);
  return (
    <View
      title="Workflows"
      lead="Runs of workflows, newest first."
      actions={
        <Button look="primary" icon={Play} onClick={() => setStarting(true)}>
          Run a workflow
        </Button>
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
                    title={
                      <Link href={`/workflows/${id}`} className="row-link">
                        {name}
                      </Link>
                    }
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
      {isStarting && <NewRunDialog onClose={() => setStarting(false)} />}
    </View>
  );
}
