/** How many scripts run at once. */
const SCRIPT_TURNS = {
  /** Of one plugin, and also of all together, apart from those that `assured` lets in. */
  most: 32,
  /** A plugin can always run this many, however busy the others are. */
  assured: 8,
} as const;

interface Lane {
  running: number;
  waiting: (() => Promise<void>)[];
}

/** Shares the processes out among plugins, so that one with many slow calls holds up only its own. */
export class Turns {
  /** Only those that have a call waiting. */
  readonly #blocked = new Set<Lane>();
  #running = 0;

  /** A queue for one plugin. A task must not reject. */
  openLane(): (task: () => Promise<void>) => void {
    const lane: Lane = { running: 0, waiting: [] };
    return (task) => {
      lane.waiting.push(task);
      this.#blocked.add(lane);
      queueMicrotask(() => this.#startDue());
    };
  }

  /** The plugin that has the fewest running goes first. */
  #startDue(): void {
    for (;;) {
      const [lane] = [...this.#blocked].sort((a, b) => a.running - b.running);
      if (!lane || (this.#running >= SCRIPT_TURNS.most && lane.running >= SCRIPT_TURNS.assured)) return;
      const task = lane.waiting.shift();
      if (lane.waiting.length === 0) this.#blocked.delete(lane);
      lane.running++;
      this.#running++;
      void task?.().finally(() => {
        lane.running--;
        this.#running--;
        this.#startDue();
      });
    }
  }
}
