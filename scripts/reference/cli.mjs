import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { code, fenced, table } from './markdown.mjs';

export async function cliPage() {
  const program = await loadProgram();
  const [, ...commands] = withDescendants(program);
  const link = (command) => `[${code(pathOf(command))}](#${pathOf(command).replaceAll(' ', '-')})`;
  const listed = commands.filter((command) => command.parent === program);
  return [
    '# Commands',
    'This is the text of `--help` for every command. Each also takes `--json`.',
    table(
      ['Command', 'Does'],
      listed.map((command) => [link(command), command.summary() || command.description()]),
    ),
    '## plugyard',
    fenced('text', helpOf(program)),
    ...commands.flatMap((command) => [
      `${command.parent === program ? '##' : '###'} ${pathOf(command)}`,
      fenced('text', helpOf(command)),
    ]),
  ];
}

/** The built CLI runs when it is imported, so the command tree is compiled by itself, beside its dependencies. */
async function loadProgram() {
  const dir = mkdtempSync('apps/cli/node_modules/.reference-');
  try {
    await build({
      entryPoints: ['apps/cli/src/program.ts'],
      outdir: dir,
      outExtension: { '.js': '.mjs' },
      bundle: true,
      splitting: true,
      packages: 'external',
      format: 'esm',
      platform: 'node',
      target: 'node20',
      define: { PLUGYARD_VERSION: '"VERSION"' },
    });
    const { createProgram } = await import(pathToFileURL(join(dir, 'program.mjs')).href);
    // No command is run, so none needs a session.
    return createProgram({});
  } finally {
    rmSync(dir, { recursive: true });
  }
}

function withDescendants(command) {
  const inner = command.createHelp().visibleCommands(command);
  return [command, ...inner.filter((each) => command.commands.includes(each)).flatMap(withDescendants)];
}

function pathOf(command) {
  return command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();
}

function helpOf(command) {
  let text = '';
  command.configureOutput({
    writeOut: (part) => (text += part),
    getOutHelpWidth: () => 110,
    getOutHasColors: () => false,
  });
  command.configureHelp({ showGlobalOptions: false }).helpOption(false).outputHelp();
  return text;
}
