import type { ReactNode } from 'react';
import type { Run } from '../../api/types.js';
import { formatDuration } from '../../ui/format.js';
import { Outcome } from '../../ui/outcome.js';

const NODE = { width: 188, height: 60 };
const GAP = { x: 56, y: 20 };

type WorkflowNode = Run['workflow']['nodes'][number];
type Place = { left: number; top: number };

export function Graph({
  run,
  shown,
  onPick,
}: {
  run: Run;
  shown: string | undefined;
  onPick: (id: string) => void;
}): ReactNode {
  const { nodes } = run.workflow;
  const places = layOut(nodes);
  const states = new Map(run.nodes.map((state) => [state.id, state]));
  const size = {
    width: Math.max(...[...places.values()].map(({ left }) => left)) + NODE.width,
    height: Math.max(...[...places.values()].map(({ top }) => top)) + NODE.height,
  };
  return (
    <div className="card graph" role="group" aria-label="Nodes">
      <div style={size}>
        <svg {...size} aria-hidden>
          {nodes.flatMap(({ id, needs }) =>
            needs.map((need) => (
              <path
                key={`${need} ${id}`}
                d={edge(places.get(need), places.get(id))}
                data-done={states.get(need)?.status === 'succeeded'}
              />
            )),
          )}
        </svg>
        {nodes.map(({ id, label, needs }) => {
          const state = states.get(id);
          return (
            <button
              key={id}
              type="button"
              style={{ ...NODE, ...places.get(id) }}
              aria-pressed={id === shown}
              onClick={() => onPick(id)}
            >
              <Outcome status={state?.status ?? 'pending'} />
              <span className="grow">
                <strong>{id}</strong>
                <span className="help">
                  {state?.status === 'succeeded' ? `${formatDuration(state.durationMs)} · ${label}` : label}
                </span>
                {needs.length > 0 && <span className="unseen">after {needs.join(', ')}</span>}
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}

/** A node stands one column right of the last that it needs. A checked workflow has no cycle. */
function layOut(nodes: WorkflowNode[]): Map<string, Place> {
  const needsOf = new Map(nodes.map(({ id, needs }) => [id, needs]));
  const columns = new Map<string, number>();
  function columnOf(id: string): number {
    const column = columns.get(id) ?? Math.max(-1, ...(needsOf.get(id) ?? []).map(columnOf)) + 1;
    columns.set(id, column);
    return column;
  }
  const heights: number[] = [];
  return new Map(
    nodes.map(({ id }) => {
      const column = columnOf(id);
      const row = heights[column] ?? 0;
      heights[column] = row + 1;
      return [id, { left: column * (NODE.width + GAP.x), top: row * (NODE.height + GAP.y) }];
    }),
  );
}

/** An edge that skips a column runs between the rows, so that it does not seem to end at a node on its way. */
function edge(from: Place | undefined, to: Place | undefined): string {
  if (!from || !to) return '';
  const curve = (x: number, y: number, toY: number): string =>
    `C${x + GAP.x / 2} ${y} ${x + GAP.x / 2} ${toY} ${x + GAP.x} ${toY}`;
  const [x, y, toY] = [from.left + NODE.width, from.top + NODE.height / 2, to.top + NODE.height / 2];
  if (to.left - x <= GAP.x) return `M${x} ${y}${curve(x, y, toY)}`;
  const lane = from.top + NODE.height + GAP.y / 2;
  return `M${x} ${y}${curve(x, y, lane)}H${to.left - GAP.x}${curve(to.left - GAP.x, lane, toY)}`;
}
