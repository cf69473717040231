import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { PINNED_FOLDER, type Plugin, PlugyardError, quote, valueAt } from '@plugyard/core';
import type { PythonStart } from '@plugyard/manifest-schema';
import type { PinOptions } from './installer-tool.js';
import { writePin } from './pin.js';
import { BIN_FOLDER, findProgram, installRequirements, normalName, PYTHON, sitePackages } from './python.js';
import { type Declared, readDeclared, textOf } from './python-declarations.js';

const ENTRY_POINT = /^([\w.]+)\s*:\s*([\w.]+)/;

/** Installs the dependencies that the Python code at `root` declares. False if it needs no environment. */
export async function pinPythonPlugin(
  { root, plugin }: { root: string; plugin: Plugin },
  start: PythonStart,
  options: PinOptions,
): Promise<boolean> {
  const { uvRun, launcherWords } = start;
  // Only a script that comes from a folder can bring a working environment.
  if (plugin.runtime.kind === 'script' && existsSync(join(root, '.venv', 'pyvenv.cfg'))) return false;
  const { project, ...declared } = readDeclared(root, start);
  const { requirements } = declared;
  if (requirements.length === 0 && !uvRun) return false;
  const isLocked = requirements.length > 0 && requirements.every((line) => line.includes('--hash'));

  await writePin(root, { registry: 'pypi', launcherWords }, async (dir) => {
    const lock = options.lock ?? (isLocked ? requirements.join('\n') : undefined);
    await installRequirements(declared, { ...options, dir, lock });
    if (project) await linkProject(dir, root, project, plugin.version);
    const program = uvRun?.program;
    return {
      name: plugin.id,
      version: plugin.version,
      description: '',
      interpreter: PYTHON,
      ...(program && ((await writeEntryPoint(dir, program, project)) ?? (await findProgram(dir, plugin.id, program)))),
      cwd: uvRun && posix.join('..', uvRun.folder),
      binFolder: BIN_FOLDER,
      scripts: [],
    };
  });
  return true;
}

/** What an editable install would do, without running the project's build: it can be imported, and knows its version. */
async function linkProject(
  dir: string,
  root: string,
  { folder, table }: NonNullable<Declared['project']>,
  pluginVersion: string,
): Promise<void> {
  const site = await sitePackages(dir);
  const sources = [posix.join(folder, 'src'), folder].filter((path) => existsSync(join(root, path)));
  const lines = sources.map((path) => `${posix.relative(`/${PINNED_FOLDER}/${site}`, `/${path}`)}\n`);
  await writeFile(join(dir, site, 'project.pth'), lines.join(''));

  const name = normalName(textOf(table.name) ?? 'project');
  const info = join(dir, site, `${name.replaceAll('-', '_')}.dist-info`);
  const version = textOf(table.version) ?? pluginVersion;
  await mkdir(info, { recursive: true });
  await writeFile(join(info, 'METADATA'), `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`);
}

/** Undefined if `[project.scripts]` has no such program. */
async function writeEntryPoint(
  dir: string,
  name: string,
  project: Declared['project'],
): Promise<{ program: string } | undefined> {
  const reference = project && textOf(valueAt(project.table, ['scripts', name]));
  if (reference === undefined) return undefined;
  const [, module, callable] = ENTRY_POINT.exec(reference) ?? [];
  if (!module) {
    throw new PlugyardError('SOURCE_INVALID', `In pyproject.toml, ${quote(reference)} is not an entry point.`, {
      hint: 'Write it as "package.module:function".',
    });
  }
  const program = 'entry-point.py';
  await writeFile(join(dir, program), `import sys\nimport ${module} as module\n\nsys.exit(module.${callable}())\n`);
  return { program };
}
