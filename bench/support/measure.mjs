import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** Runs the sides in turn, each going first as often as the others, and gives each one's figures under its name. */
export async function alternate(sides, { rounds = 9, warmUps = 1 } = {}) {
  const entries = Object.entries(sides);
  const figures = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (let round = -warmUps; round < rounds; round++) {
    entries.push(entries.shift());
    for (const [name, measure] of entries) {
      const figure = await measure();
      if (round >= 0) figures[name].push(figure);
    }
  }
  return figures;
}

/** A row, beside whichever peer did better at this work. */
export function besideBest(work, { ours, ...peers }, goal) {
  const ranked = Object.entries(peers).sort(([, a], [, b]) => median(a) - median(b));
  const [peerName, peer] = ranked.at(goal.higherIsBetter ? -1 : 0);
  return { work, ours, peer, peerName, ...goal };
}

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function perSecond(work, { count, inFlight }) {
  let left = count;
  const lane = async () => {
    while (left-- > 0) await work();
  };
  return (count * 1000) / (await milliseconds(() => Promise.all(Array.from({ length: inFlight }, lane))));
}

/** Resolves with what the command printed, and rejects if it fails: a figure for a failure would mean nothing. */
export async function execute(command, args, { input = '', ...options } = {}) {
  const child = spawn(command, args, options);
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** Also gives a row for the most that `work` added to this process's memory, sampled every 20 ms. */
export async function withPeakMemory(work) {
  const resting = process.memoryUsage.rss();
  let peak = resting;
  const sampler = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 20);
  const result = await work().finally(() => clearInterval(sampler));
  const figures = { unit: 'MB', ours: [(peak - resting) / 1e6], peer: [64], peerName: 'the budget', atMost: 1 };
  return { result, memoryRow: { work: "What that adds to the host's memory", ...figures } };
}
