import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { join, relative, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { messageOf, type Plugin, tryOr } from '@plugyard/core';
import { BUNDLE_COMMAND } from '@plugyard/inproc-runtime';
import { type Check, judge, type Problem } from './check.js';
import { type FoundImport, findImports, type Imports } from './find-imports.js';

const NAME = 'self-contained bundle';
const JAVASCRIPT = /\.[cm]?js$/i;
const BUNDLE_HINT = `Only node: builtins and the package's own files load. Bundle the rest: ${BUNDLE_COMMAND}`;

/** Follows the imports from the entry, those that a start never reaches too. There is no check for other languages. */
export function checkImports(plugin: Plugin, root: string): Check[] {
  const entry = entryOf(plugin, root);
  if (entry === undefined) return [];
  const errors: Problem[] = [];
  const warnings: Problem[] = [];
  const files = new Set([join(root, entry)]);
  for (const file of files) {
    let imports: Imports;
    try {
      imports = findImports(new TextDecoder().decode(readFileSync(file)));
    } catch (error) {
      // The parser ends its message with "(line:column)".
      const [, reason = messageOf(error), line = 1] = /^(.*) \((\d+):\d+\)$/.exec(messageOf(error)) ?? [];
      errors.push({ message: `${relative(root, file)}:${line} cannot be parsed: ${reason}.` });
      continue;
    }
    for (const found of imports.found) {
      const outcome = follow(found, file, root, imports);
      if (typeof outcome === 'string') {
        if (JAVASCRIPT.test(outcome)) files.add(outcome);
      } else if (outcome) {
        const isCertain = found.specifier !== undefined && !found.isGuarded;
        const message = `${relative(root, file)}:${found.line} ${outcome.message}`;
        if (isCertain) errors.push({ ...outcome, message });
        else warnings.push({ message: found.specifier ? `${message} The code seems to allow for that.` : message });
      }
    }
  }
  return [judge(NAME, errors, warnings)];
}

/** A server or a script may ship its `node_modules`, and is then no bundle. */
function entryOf({ runtime }: Plugin, root: string): string | undefined {
  if (runtime.kind === 'module') return runtime.entry;
  if (runtime.kind === 'mcp-http' || existsSync(join(root, 'node_modules'))) return undefined;
  const paths = runtime.kind === 'script' ? [runtime.entry] : runtime.command === 'node' ? runtime.args : [];
  return paths.find((path) => JAVASCRIPT.test(path) && existsSync(join(root, path)));
}

/** The file of the package that it loads, or what is wrong with it. Nothing for a builtin. */
function follow(
  { specifier, kind }: FoundImport,
  from: string,
  root: string,
  { lacksRequire }: Imports,
): string | Problem | undefined {
  if (specifier === undefined) return { message: `${kind}s a computed name, which cannot be checked.` };
  const subject = `${kind}s "${specifier}"`;
  const isNodes = isBuiltin(specifier) || /^(node|data):/.test(specifier);
  if (!isNodes && !/^(\.\.?(\/|$)|\/|file:)/.test(specifier)) {
    return { message: `${subject}, which is not in the package.`, hint: BUNDLE_HINT };
  }
  if (kind === 'require' && lacksRequire) {
    const hint = `Build it with the createRequire banner: ${BUNDLE_COMMAND}`;
    return { message: `${subject}, but an ES module has no require.`, hint };
  }
  if (isNodes) return undefined;
  if (!new URL(specifier, pathToFileURL(from)).href.startsWith(pathToFileURL(root + sep).href)) {
    return {
      message: `${subject}, which is outside the package.`,
      hint: 'Each plugin stands alone: bundle that code.',
    };
  }
  const hint = 'Add that file to the package, and import it by its full name, extension included.';
  const file = tryOr(undefined, () => locate(specifier, kind, from));
  return file ?? { message: `${subject}, but the package has no such file.`, hint };
}

function locate(specifier: string, kind: FoundImport['kind'], from: string): string | undefined {
  if (kind === 'require') return createRequire(from).resolve(specifier);
  const file = fileURLToPath(new URL(specifier, pathToFileURL(from)));
  return statSync(file).isFile() ? file : undefined;
}
