import { setTimeout as sleep } from 'node:timers/promises';
import { alternate, execute, median, milliseconds } from './measure.mjs';

const INPUT = { text: 'hello' };

/** A row for `echo`, which calls the echo script in `dir`, beside running that script with a new interpreter. */
export async function besideColdPython(work, echo, dir, { pauseMs, target }) {
  // The interpreter itself: a version manager's shim in front of it would flatter us.
  const python = (await execute('python3', ['-c', 'import sys; print(sys.executable)'])).trim();
  const input = JSON.stringify({ tool: 'echo', input: INPUT });
  const timeEach = async (call) => {
    const times = [];
    for (let done = 0; done < 10; done++) {
      if (pauseMs) await sleep(pauseMs);
      times.push(await milliseconds(call));
    }
    return pauseMs ? median(times) : times.reduce((sum, time) => sum + time) / times.length;
  };
  const sides = {
    ours: () => timeEach(() => echo(INPUT)),
    peer: () => timeEach(() => execute(python, ['main.py'], { cwd: dir, input })),
  };
  const times = await alternate(sides, { rounds: 5 });
  return { work, unit: 'ms', ...times, peerName: 'starting Python for each call', target };
}
