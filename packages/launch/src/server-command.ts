import { delimiter, dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fillIn, PINNED_FOLDER, type Plugin, type RuntimeSpec, splitWords } from '@plugyard/core';
import type { LaunchSpec } from './spec.js';

/** Built from `beside-code-main.ts`. */
export const BESIDE_CODE_SCRIPT = fileURLToPath(new URL('../bundled/beside-code.cjs', import.meta.url));

type Env = Record<string, string>;
type Stdio = RuntimeSpec<'mcp-stdio'>;

/** The plugin and its variables as its runtime gets them: with templates filled in, and its pinned program in place. */
export function resolveServerCommand(spec: LaunchSpec, env: Env): { plugin: Plugin; env: Env } {
  const { plugin } = spec;
  if (plugin.runtime.kind !== 'mcp-stdio') return { plugin, env: pinnedVariables(spec, env) };
  const filled = fillTemplate(plugin.runtime, spec, env);
  return { plugin: { ...plugin, runtime: usePin(filled.runtime, spec) }, env: pinnedVariables(spec, filled.env) };
}

function fillTemplate({ template, ...runtime }: Stdio, spec: LaunchSpec, env: Env): { runtime: Stdio; env: Env } {
  if (!template) return { runtime, env };
  const { plugin, settings, secrets, folders } = spec;
  const values = new Map([
    ...plugin.settings.fields.map(
      ({ key, variable = key }) => [key, secrets[variable] ?? settings[key] ?? ''] as const,
    ),
    ['PLUGIN_ROOT', folders.package],
    ['PLUGIN_DATA', folders.data],
  ]);
  const fill = (text: string): string => fillIn(text, (key) => values.get(key)?.toString());
  const words = splitWords(String(values.get(template.argsSetting ?? '') ?? ''));
  /** What only carries an empty setting is left out, unless an option's name before it would then take the next word. */
  const fillArgument = (word: string, index: number, all: string[]): string[] => {
    const [, option = '', key = ''] = /^(--?[\w-]+=)?\$\{([^{}]+)\}$/.exec(word) ?? [];
    const value = values.get(key)?.toString();
    if (value === '' && (option || !/^--?[\w-]+$/.test(all[index - 1] ?? ''))) return [];
    const isList = value && plugin.settings.fields.some((field) => field.key === key && field.multiple);
    return isList ? splitWords(value).map((item) => option + item) : [fill(word)];
  };
  const fixed = Object.entries(plugin.environment.fixed).map(([name, value]) => [name, fill(value)] as const);
  return {
    runtime: {
      ...runtime,
      command: fill(runtime.command),
      // An empty setting goes back to its default, so `''` is how the owner asks for no arguments.
      args: [...runtime.args, ...(words.join('') === '' ? [] : words)].flatMap(fillArgument),
      cwd: template.cwd && fill(template.cwd),
    },
    // An optional input that has no value leaves its variable unset.
    env: Object.fromEntries([...new Map([...Object.entries(env), ...fixed])].filter(([, value]) => value !== '')),
  };
}

function usePin(runtime: Stdio, { plugin: { pin }, folders }: LaunchSpec): Stdio {
  if (!pin) return runtime;
  const inTree = (path: string | undefined): string[] => (path ? [join(folders.package, PINNED_FOLDER, path)] : []);
  const interpreter = pin.interpreter === 'node' ? ['node', '--require', BESIDE_CODE_SCRIPT] : inTree(pin.interpreter);
  const [command = '', ...args] = [...interpreter, ...inTree(pin.program), ...runtime.args.slice(pin.launcherWords)];
  const [cwd = runtime.cwd] = inTree(pin.cwd);
  return { ...runtime, command, args, cwd };
}

function pinnedVariables({ plugin: { pin }, folders }: LaunchSpec, env: Env): Env {
  if (!pin) return env;
  const inTree = (path: string): string => join(folders.package, PINNED_FOLDER, path);
  const searched = [inTree(pin.binFolder), env.PATH, dirname(process.execPath)];
  return {
    ...env,
    PATH: searched.filter(Boolean).join(delimiter),
    PLUGYARD_BESIDE_CODE: JSON.stringify([inTree('node_modules') + sep, join(folders.data, 'beside-code') + sep]),
    // The package is read-only, so Python would otherwise compile every module at every start.
    ...(pin.registry === 'pypi' && { PYTHONPYCACHEPREFIX: join(folders.cache ?? folders.scratch, 'pycache') }),
  };
}
