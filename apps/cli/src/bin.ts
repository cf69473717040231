#!/usr/bin/env node
/**
 * Loads the bundle's CommonJS chunks with V8's code cache, since compiling them takes longer than most commands run, and
 * Node 20 has no `module.enableCompileCache`. The cache is kept beside the code, as Python's is, so whoever can change
 * the one could change the other. Where that folder is read-only, each command compiles what it loads.
 */
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';

/** The files of `cli.ts` and of the host, put in by the build. Like every chunk's, their names hash their content. */
declare const MAIN_CHUNK: string;
declare const HOST_CHUNK: string;

/** V8 refuses the cache of another version or other flags, so a shell and an editor that differ each keep their own. */
const FLAGS = process.execArgv.length > 0 || process.env.NODE_OPTIONS ? '-with-flags' : '';
/** A cache holds only the functions that its run has called, so each command has its own. */
const COMMAND = /^(plugins? )?[a-z]+\b/.exec(process.argv.slice(2, 4).join(' '))?.[0] ?? 'other';
const CACHE = join(__dirname, '.code-cache', process.version + FLAGS, COMMAND);
/** V8 drops the code of functions that have not run for a while, so a daemon does not wait for its exit. */
const SAVE_AFTER_MS = 2000;

/** Those two chunks import these for work that a short command never does, and only ever read their members. */
const LOADED_ON_USE = /^node:(child_process|crypto|dns|fs\/promises|net|readline|stream)\b/;

const modules = new Map<string, { exports: unknown }>();
const uncached = new Map<string, Script>();

function load(specifier: string): unknown {
  if (!specifier.startsWith('./')) return require(specifier);
  const name = basename(specifier);
  const loaded = modules.get(name);
  if (loaded) return loaded.exports;
  const module = { exports: {} };
  modules.set(name, module);
  const file = join(__dirname, name);
  const itsRequire = name === MAIN_CHUNK || name === HOST_CHUNK ? loadOnUse : load;
  compile(file, join(CACHE, name)).runInThisContext()(module.exports, itsRequire, module, file, __dirname);
  return module.exports;
}

function loadOnUse(specifier: string): unknown {
  if (!LOADED_ON_USE.test(specifier)) return load(specifier);
  let builtIn: object | undefined;
  const get = (_: object, member: PropertyKey): unknown =>
    Reflect.get((builtIn ??= require(specifier) as object), member);
  // As the prototype, since for `import *` and `import()` the bundle makes a copy, which shares only that.
  return Object.create(new Proxy({}, { get }));
}

function compile(filename: string, cacheFile: string): Script {
  const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  if (cachedData && !script.cachedDataRejected) return script;
  if (uncached.size === 0) setTimeout(save, SAVE_AFTER_MS).unref();
  uncached.set(cacheFile, script);
  return script;
}

function save(): void {
  try {
    for (const [cacheFile, script] of uncached) {
      const partial = `${cacheFile}.${process.pid}`;
      mkdirSync(CACHE, { recursive: true });
      // V8 does not verify the bytes, so a file must be whole, on disk too, before it has its name.
      writeFileSync(partial, script.createCachedData(), { flush: true });
      renameSync(partial, cacheFile);
    }
  } catch {
    // The folder is read-only, or the disk is full.
  }
  uncached.clear();
}

// A command that has failed did not get to most of its code.
process.on('exit', (code) => code === 0 && save());
load(`./${MAIN_CHUNK}`);
