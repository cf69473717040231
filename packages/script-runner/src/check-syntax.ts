import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { type ErrorInfo, isJavaScript, type Launch, toErrorInfo } from '@plugyard/core';
import { type Command, runBriefly, VENV_PYTHON } from './command.js';
import type { Python } from './find-python.js';

/** It reads bytes, so that Python itself deals with a byte-order mark or a coding line. */
const COMPILE = `import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`;

/** Has the interpreter parse the entry, in the sandbox, and run none of it. */
export async function checkSyntax(
  launch: Launch,
  entry: string,
  hostPython: () => Promise<Python>,
): Promise<ErrorInfo | undefined> {
  try {
    const command = await parseCommand(launch, entry, hostPython);
    if (!command) return undefined;
    const { exit, stderr } = await runBriefly(launch, command);
    if (exit.code === 0) return undefined;
    const [report = ''] = stderr.replaceAll(launch.packageDir + sep, '').split(/\n +at /);
    const reason = report.trimEnd() || `The interpreter ${exit.description}.`;
    return {
      code: 'START_FAILED',
      message: `${relative(launch.packageDir, entry)} does not compile:\n${reason}`,
      hint: 'Every call would fail. Correct the script, or run it on the version that it was written for.',
    };
  } catch (error) {
    return toErrorInfo(error, 'START_FAILED');
  }
}

async function parseCommand(
  { plugin, packageDir }: Launch,
  entry: string,
  hostPython: () => Promise<Python>,
): Promise<Command | undefined> {
  const cwd = dirname(entry);
  if (isJavaScript(plugin.runtime)) return { command: process.execPath, args: ['--check', entry], cwd };
  // A venv may hold another version of Python, and is itself the package's code. A zipapp is not source.
  if (existsSync(join(packageDir, VENV_PYTHON)) || /\.py[zc]$/i.test(entry)) return undefined;
  return { command: (await hostPython()).executable, args: ['-I', '-S', '-B', '-c', COMPILE, entry], cwd };
}
