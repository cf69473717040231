// npm run bench [-- SUITE…]. Each suite runs in a process of its own, and prints rows of a Markdown table.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { median } from './support/measure.mjs';

const SUITES = [
  'servers',
  'calls',
  'neighbours',
  'commands',
  'gateway',
  'files',
  'keys',
  'scale',
  'features',
  'chat',
  'page',
  'workers',
  'dev',
];

// Extra authorities add some 35 ms to every start of Node, and Plugyard hands those of any program on to its plugins.
for (const name of Object.keys(process.env))
  if (/CA_CERTS|CA_BUNDLE|CAINFO|SSL_CERT|SSL_ROOTS|_CERT$/.test(name)) delete process.env[name];

if (process.argv[2] === '--one') {
  const { run } = await import(`./${process.argv[3]}.mjs`);
  for (const row of await run()) console.log(format(row));
} else {
  const wanted = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
  const unknown = wanted.find((suite) => !SUITES.includes(suite));
  if (unknown) throw new Error(`There is no suite ${unknown}. The suites are ${SUITES.join(', ')}.`);
  console.log(
    `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}. Medians, with the lowest and highest run.\n`,
  );
  console.log('| Work | Plugyard | Beside | | Ratio | Target |\n|---|---|---|---|---|---|');
  for (const suite of wanted) {
    const { status } = spawnSync(process.execPath, ['--expose-gc', fileURLToPath(import.meta.url), '--one', suite], {
      stdio: 'inherit',
    });
    if (status !== 0) process.exitCode = 1;
  }
}

/**
 * `ours` and `peer` hold one figure for each run. The ratio is how many times better Plugyard is, and `target` the
 * least that it should be. With `atMost` in its place, the ratio is Plugyard's cost as a multiple of the other's.
 * A `limit` is the most that Plugyard's own figure should be.
 */
function format({ work, unit, ours, peer, peerName, higherIsBetter = false, target, atMost, limit }) {
  const number = (value) => Number(value.toPrecision(3)).toLocaleString('en-US');
  const figure = (runs) =>
    `${number(median(runs))} ${unit} (${number(Math.min(...runs))}–${number(Math.max(...runs))})`;
  const better = (median(ours) / median(peer)) ** (higherIsBetter ? 1 : -1);
  const ratio = atMost ? 1 / better : better;
  const isMissed = (atMost ? ratio > atMost : ratio < target) || median(ours) > limit;
  const goal =
    (atMost && `at most ${atMost}×`) ??
    (target && `at least ${number(target)}×`) ??
    (limit && `at most ${limit} ${unit}`);
  const cells = [
    work,
    figure(ours),
    peerName,
    figure(peer),
    `${ratio.toFixed(2)}× ${atMost ? 'the cost' : 'as good'}`,
    `${goal ?? ''}${isMissed ? ', **missed**' : ''}`,
  ];
  return `| ${cells.join(' | ')} |`;
}
