// What a trial can see of this process and its children, through /proc.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Numbers from 0 up to 1 that are the same on every run. */
export function seededRandom(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Every live process beneath `root`, each with its start time, which tells it from a later one with the same id. */
export function descendantsOf(root) {
  const all = readdirSync('/proc').flatMap((pid) => (/^\d+$/.test(pid) && describeProcess(pid)) || []);
  const found = [{ pid: String(root) }];
  for (const { pid } of found) found.push(...all.filter(({ parent }) => parent === pid));
  return found.slice(1);
}

export function isAlive({ pid, startTime }) {
  return describeProcess(pid)?.startTime === startTime;
}

function describeProcess(pid) {
  try {
    const [, name, rest] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    const fields = rest.split(' ');
    return fields[0] === 'Z' ? undefined : { pid, name, parent: fields[1], startTime: fields[19] };
  } catch {
    return undefined;
  }
}

export function openDescriptors() {
  return readdirSync('/proc/self/fd').flatMap((descriptor) => {
    try {
      return readlinkSync(`/proc/self/fd/${descriptor}`);
    } catch {
      return [];
    }
  });
}

/** In MB, once the garbage has gone. */
export async function settledMemory() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await sleep(200);
  }
  const { rss, heapUsed } = process.memoryUsage();
  return { rss: Math.round(rss / 1e6), heap: Math.round(heapUsed / 1e5) / 10 };
}

/** Retries an assertion for up to five seconds. */
export async function eventually(check) {
  for (let triesLeft = 100; ; triesLeft--) {
    try {
      return await check();
    } catch (error) {
      if (triesLeft === 0) throw error;
      await sleep(50);
    }
  }
}
