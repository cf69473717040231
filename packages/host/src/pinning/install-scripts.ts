import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { PINNED_FOLDER } from '@plugyard/core';
import { createSandbox } from '@plugyard/process-sandbox';
import type { AddressPolicy } from '@plugyard/sandboxed-fetch';
import { type PinOptions, runToEnd } from './installer-tool.js';

/** Enough to compile SQLite on a slow machine. */
export const SCRIPT_TIMEOUT_MS = 600_000;
const LINES_OF_OUTPUT = 5;
const CHATTER =
  /^(gyp (info|ERR! (?!stack Error))|make: |code |path |command |Log files|You can rerun|\s+at )|`make` failed/;

interface ScriptContext extends PinOptions {
  /** Folders that the scripts must not see. */
  hidden: string[];
  /** Without it they have no network. */
  network?: AddressPolicy;
}

/**
 * Runs the install scripts of `packages` in a jail, where they can write to the pinned tree alone. A server often works
 * without one, so a failure does not stop the rest. Resolves with a sentence for each that failed.
 */
export async function runInstallScripts(root: string, packages: string[], context: ScriptContext): Promise<string[]> {
  const { env: hostEnv, stateDir, hidden, network, signal } = context;
  const cwd = join(root, PINNED_FOLDER);
  const nodeFolder = dirname(dirname(process.execPath));
  const env = {
    PATH: [dirname(process.execPath), hostEnv.PATH].join(delimiter),
    HOME: '/tmp',
    // node-gyp would download the headers that most builds of Node come with.
    ...(existsSync(join(nodeFolder, 'include/node')) && { npm_config_nodedir: nodeFolder }),
  };
  const failures: string[] = [];
  for (const name of new Set(packages)) {
    context.onProgress?.({ message: `Running the install script of ${name} in the jail` });
    const jail = { network, hidden, searchPath: hostEnv.PATH };
    const sandbox = createSandbox({ access: { read: [cwd], write: [join(cwd, 'node_modules')] }, stateDir, jail });
    const stop = AbortSignal.any([AbortSignal.timeout(SCRIPT_TIMEOUT_MS), ...(signal ? [signal] : [])]);
    try {
      const args = ['rebuild', '--ignore-scripts=false', '--offline', '--loglevel=error', '--logs-max=0', '--', name];
      const { isOk, stderr } = await runToEnd(sandbox, { command: 'npm', args, cwd, env }, stop);
      if (!isOk) failures.push(`The install script of ${name} failed in the jail:\n${gistOf(stderr)}`);
    } catch (error) {
      if (!stop.aborted || signal?.aborted) throw error;
      failures.push(`The install script of ${name} did not end in ${SCRIPT_TIMEOUT_MS / 60_000} minutes.`);
    } finally {
      await sandbox.close();
    }
  }
  return failures;
}

/** npm, node-gyp and make surround the cause with lines about themselves. */
function gistOf(stderr: string): string {
  const lines = stderr.split('\n').map((line) => line.replace(/^npm (error|ERR!) ?/, ''));
  const own = lines.filter((line) => line && !CHATTER.test(line));
  const errors = own.filter((line) => /\berror\b|not found/i.test(line));
  return (errors.length > 0 ? errors : own).slice(-LINES_OF_OUTPUT).join('\n');
}
