import { ListOrdered, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOperation } from '../../api/queries.js';
import { Badge, Empty, Loaded } from '../../ui/feedback.js';
import { counted, formatTime } from '../../ui/format.js';
import { Row } from '../../ui/view.js';

export function WorkersTab(): ReactNode {
  return (
    <Loaded query={useOperation('workers.status', {}, { refetchInterval: 2000 })}>
      {({ queue, workers }) =>
        queue ? (
          <ul className="list" aria-label="Queue and workers">
            <Row
              picture={<ListOrdered />}
              title={<strong>{queue.address}</strong>}
              detail={`${counted(queue.depth, 'call')} waiting`}
            >
              {queue.isReachable ? <Badge tone="good">Answers</Badge> : <Badge tone="bad">Cannot be reached</Badge>}
            </Row>
            {workers.length === 0 && <Row title="No worker is connected. Start one with: plugyard worker" />}
            {workers.map(({ name, token, slots, running, isDraining, since }) => (
              <Row
                key={`${name} ${since}`}
                picture={<Server />}
                title={<strong>{name}</strong>}
                detail={`${running} of ${counted(slots, 'slot')} busy · token ${token} · since ${formatTime(since)}`}
              >
                {isDraining && <Badge tone="warn">Stopping</Badge>}
              </Row>
            ))}
          </ul>
        ) : (
          <Empty icon={Server} title="Every call runs on this machine">
            To send calls to other machines, start the daemon with <code>plugyard serve --queue URL</code>.
          </Empty>
        )
      }
    </Loaded>
  );
}
