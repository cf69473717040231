import { dirname, isAbsolute } from 'node:path';
import type { ErrorCode, ErrorInfo, Plugin } from '@plugyard/core';
import type { Thrown } from '../wire/thrown.js';

const REQUIRE_BANNER = `--banner:js="import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);"`;

/** The shell command that makes one loadable file of a plugin and its dependencies, CommonJS ones included. */
export const BUNDLE_COMMAND = `esbuild src/index.ts --bundle --format=esm --platform=node --sourcemap --outfile=index.mjs ${REQUIRE_BANNER}`;

const LOAD_HINTS: [symptom: RegExp, hint: string][] = [
  [
    /^Cannot find (package '|module '[^./])/,
    `Only node: builtins and the package's own files load. Bundle the rest: ${BUNDLE_COMMAND}`,
  ],
  [/^Cannot find module '/, 'Add that file to the package, and import it by its full name, extension included.'],
  [
    /^Dynamic require of |^require is not defined/,
    `An ES module has no require. Give it one by adding this to the esbuild command: ${REQUIRE_BANNER}`,
  ],
  [
    /^(module|exports) is not defined/,
    'Node read the file as an ES module. Write "export function activate(ctx)" in place of module.exports.',
  ],
  [/^__(dir|file)name is not defined/, 'An ES module has import.meta.dirname and import.meta.filename in their place.'],
  [
    /^Unexpected token 'export'|^Cannot use import statement/,
    'Node read the file as CommonJS. Rename it to .mjs, or put "type": "module" in a package.json beside it.',
  ],
];

/** No grant helps here: the path is in the read-only package, or depends on where the host was started. */
const RELATIVE_PATH_HINTS = {
  read: 'The author should name a file of the package with new URL(FILE, import.meta.url), and keep data in ctx.plugin.dataDir.',
  write: 'The author should write under ctx.plugin.dataDir, or under os.tmpdir() for temporary files.',
};

/** What a plugin threw, prefixed by `lead`, with its file and line and a hint if there is one. */
export function explain(code: ErrorCode, lead: string, thrown: Thrown, plugin: Plugin): ErrorInfo {
  const place = thrown.place ? ` at ${thrown.place}` : '';
  return withHint({ code, message: `${lead}${place}: ${messageFor(thrown)}` }, thrown, plugin);
}

/** What a tool or command throws is meant for its caller, so it gets no prefix. */
export function explainFailedCall(thrown: Thrown, plugin: Plugin): ErrorInfo {
  return withHint({ code: 'TOOL_FAILED', message: messageFor(thrown) }, thrown, plugin);
}

function withHint(error: ErrorInfo, thrown: Thrown, plugin: Plugin): ErrorInfo {
  const refusal = thrown.hint === undefined && adviceForRefusal(thrown, plugin);
  if (refusal) return { ...error, ...refusal };
  const hint = thrown.hint ?? hintForLoading(error.code, thrown);
  return hint ? { ...error, hint } : error;
}

function hintForLoading(code: ErrorCode, { name, message, place }: Thrown): string | undefined {
  const hint = LOAD_HINTS.find(([symptom]) => symptom.test(message))?.[1];
  // Node does not tell an importer where a module fails to parse.
  const isUnplaced = code === 'START_FAILED' && name === 'SyntaxError' && !place;
  return hint ?? (isUnplaced ? "Run `node --check` on the plugin's files to see the line." : undefined);
}

/** Node's own message for a refusal names neither the path nor a flag that the owner could use. */
function messageFor(thrown: Thrown): string {
  const access = refusedAccess(thrown);
  if (access) return `The plugin may not ${access} ${thrown.resource}.`;
  if (thrown.permission === 'ChildProcess') return 'The plugin may not start a child process.';
  if (thrown.permission === 'WorkerThreads') return 'The plugin may not start a thread.';
  return thrown.permission ? `The plugin may not use Node's ${thrown.permission} permission.` : thrown.message;
}

function adviceForRefusal(thrown: Thrown, { id }: Plugin): Pick<ErrorInfo, 'hint' | 'remedy'> | undefined {
  const access = refusedAccess(thrown);
  if (access && thrown.resource) {
    if (!isAbsolute(thrown.resource)) return { hint: RELATIVE_PATH_HINTS[access] };
    const target = dirname(thrown.resource);
    return {
      hint: `To allow it, grant ${access} access to a folder that holds it, such as ${target}.`,
      remedy: { action: 'grant', instance: id, grant: { kind: access, target } },
    };
  }
  if (thrown.permission === undefined && thrown.code !== 'ERR_DLOPEN_DISABLED') return undefined;
  return {
    hint: 'Child processes, threads and native addons need an out-of-process plugin, or the jail (jailModules).',
    remedy: { action: 'set-config', key: 'jailModules', value: 'true' },
  };
}

function refusedAccess({ permission, resource }: Thrown): 'read' | 'write' | undefined {
  if (!resource) return undefined;
  if (permission === 'FileSystemRead') return 'read';
  return permission === 'FileSystemWrite' ? 'write' : undefined;
}
