// npm run soak [-- --short] [TRIAL…]. Each trial runs in a process of its own, and throws when a promise is broken.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const TRIALS = ['mixed-calls', 'reloads', 'kills', 'limits', 'bad-plugins', 'bad-callers', 'neighbours', 'disk'];
const TIME_LIMIT_MS = 15 * 60_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { short: { type: 'boolean' }, one: { type: 'string' } },
});

if (values.one) {
  const { run } = await import(`./soak/${values.one}.mjs`);
  console.log(`${values.one}: ${await run({ isShort: values.short })}`);
} else {
  for (const trial of positionals.length > 0 ? positionals : TRIALS) {
    const args = ['--expose-gc', fileURLToPath(import.meta.url), '--one', trial, ...(values.short ? ['--short'] : [])];
    if (spawnSync(process.execPath, args, { stdio: 'inherit', timeout: TIME_LIMIT_MS }).status === 0) continue;
    console.error(`${trial}: FAILED`);
    process.exitCode = 1;
  }
}
