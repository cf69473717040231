import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { fillIn, parseHeader, PlugyardError, splitWords } from '@plugyard/core';
import { parseLauncher, programName, type ServerDescription, wrapperLength } from '@plugyard/manifest-schema';

/** Where the paths of a command line start. */
export interface Folders {
  cwd: string;
  home: string;
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/**
 * Turns a command line as READMEs and clients write it into one that means the same from any folder, on any system.
 * It fetches and runs nothing, and throws `INCOMPATIBLE` for a server that cannot run here.
 */
export function normaliseServer(server: ServerDescription, folders: Folders): ServerDescription {
  if (server.command === undefined) return server;
  const { words, env } = unwrap(server.command, server.args ?? [], { ...server.env });
  const [command = '', ...args] = words;
  if (/^(docker|podman)$/.test(programName(command))) {
    throw new PlugyardError(
      'INCOMPATIBLE',
      `A server that ${programName(command)} starts would run outside the jail.`,
      {
        hint: 'Add its npm or PyPI package. Or run the container yourself with an HTTP port, and add that address.',
      },
    );
  }
  const launcher = parseLauncher(command, args);
  const own = args.slice(launcher?.length ?? 0);
  if (/^mcp-remote(@|$)/.test(launcher ? (launcher.packages[0] ?? '') : programName(command)))
    return bridgedServer(server, own, env);

  const cwd = server.cwd === undefined ? undefined : resolve(folders.cwd, absolutePath(server.cwd, folders));
  const locate = (text: string): string => absolutePath(text, { ...folders, cwd: cwd ?? folders.cwd });
  const locateValue = (arg: string): string =>
    arg.replace(/^(--?[\w-]+=|)(.*)$/s, (_, flag, text) => flag + locate(text));
  return {
    ...server,
    command: /[/\\]/.test(command) && !launcher ? locate(command) : launcher ? programName(command) : command,
    args: [...args.slice(0, launcher?.length ?? 0), ...own.map(locateValue)],
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, locate(value)])),
    cwd,
  };
}

/** Takes off `cmd /c`, `env` and leading `NAME=value` words, and splits a command line that came as one string. */
function unwrap(
  command: string,
  args: string[],
  env: Record<string, string>,
): { words: string[]; env: Record<string, string> } {
  const [, name, value = ''] = ASSIGNMENT.exec(command) ?? [];
  const isLine = /\s/.test(command) && args.length === 0 && !existsSync(command);
  let inner: string[] = [];
  if (isLine) inner = splitWords(command);
  else if (name !== undefined || (programName(command) === 'env' && !args[0]?.startsWith('-'))) inner = args;
  else if (wrapperLength(command, args) > 0) inner = args.slice(wrapperLength(command, args));
  const [first, ...rest] = inner;
  if (first === undefined || (isLine && rest.length === 0)) return { words: [command, ...args], env };
  return unwrap(first, rest, name === undefined || isLine ? env : { ...env, [name]: value });
}

/** `mcp-remote URL` only bridges stdio to an address, which the host reaches by itself. */
function bridgedServer(server: ServerDescription, args: string[], env: Record<string, string>): ServerDescription {
  const fill = (text: string): string => fillIn(text, (key) => (Object.hasOwn(env, key) ? env[key] : undefined));
  const url = args.find(
    (arg, index) => /^(https?:\/\/|\$\{)/i.test(arg) && !/^--(header|resource)$/.test(args[index - 1] ?? ''),
  );
  if (url === undefined) {
    throw new PlugyardError('INPUT_INVALID', 'The command gives mcp-remote no address.', {
      hint: "Add the server's http or https address itself.",
    });
  }
  const headers = args.filter((_, index) => args[index - 1] === '--header').map((line) => parseHeader(fill(line)));
  const { id, description, inputs } = server;
  return { id, description, url: fill(url), headers: Object.fromEntries(headers), inputs };
}

/** A word such as `build` or `stdio` stays as it is, even beside a folder of that name. */
function absolutePath(text: string, { cwd, home }: Folders): string {
  if (/^~([/\\]|$)/.test(text)) return join(home, text.slice(1));
  if (isAbsolute(text) || /[\0\n]/.test(text)) return text;
  const isPath = /^\.\.?([/\\]|$)/.test(text) || (/[./\\]/.test(text) && existsSync(resolve(cwd, text)));
  return isPath ? resolve(cwd, text) : text;
}
