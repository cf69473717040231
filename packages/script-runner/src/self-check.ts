import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ErrorInfo, isJavaScript, type Launch, toErrorInfo } from '@plugyard/core';
import { type Command, pinnedPython, runBriefly, VENV_PYTHON } from './command.js';
import type { Python } from './find-python.js';

const CHECK_PYTHON = fileURLToPath(new URL('../bundled/check_script.py', import.meta.url));
const CHECK_NODE = fileURLToPath(new URL('../bundled/check-script.mjs', import.meta.url));

/** Has the interpreter parse the entry and find what it imports, in the sandbox, and run none of it. */
export async function selfCheck(
  launch: Launch,
  entry: string,
  hostPython: () => Promise<Python>,
): Promise<ErrorInfo | undefined> {
  try {
    for (const command of await checkCommands(launch, entry, hostPython)) {
      const { exit, stderr } = await runBriefly(launch, command);
      if (exit.code === 0) continue;
      const [report = ''] = stderr.replaceAll(launch.packageDir + sep, '').split(/\n +at /);
      const reason = report.trimEnd() || `The interpreter ${exit.description}.`;
      const fault = reason.includes('SyntaxError') ? 'does not compile' : 'cannot be loaded';
      return {
        code: 'START_FAILED',
        message: `${relative(launch.packageDir, entry)} ${fault}:\n${reason}`,
        hint: 'Every call would fail. Correct the script, declare what it imports in requirements.txt, or run it on the version that it was written for.',
      };
    }
    return undefined;
  } catch (error) {
    return toErrorInfo(error, 'START_FAILED');
  }
}

async function checkCommands(launch: Launch, entry: string, hostPython: () => Promise<Python>): Promise<Command[]> {
  const { plugin, packageDir } = launch;
  const cwd = dirname(entry);
  if (isJavaScript(plugin.runtime)) {
    return [
      { command: process.execPath, args: ['--check', entry], cwd },
      { command: process.execPath, args: [CHECK_NODE, entry], cwd, read: [CHECK_NODE] },
    ];
  }
  // A venv may hold another version of Python, and is itself the package's code. A zipapp is not source.
  if (existsSync(join(packageDir, VENV_PYTHON)) || /\.py[zc]$/i.test(entry)) return [];
  const command = pinnedPython(launch) ?? (await hostPython()).executable;
  return [{ command, args: ['-B', CHECK_PYTHON, entry], cwd, read: [CHECK_PYTHON] }];
}
