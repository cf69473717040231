// Loaded before a pinned Node.js server. Its package is read-only, so what it writes beside its code goes to its data
// folder, at the same relative path, and is read back from there. This is a convenience: the jail does the enforcing.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

type Use = 'read' | 'write';
type Call = (...args: unknown[]) => unknown;

const [codeDir, keptDir] = JSON.parse(process.env.PLUGYARD_BESIDE_CODE ?? '["", ""]') as [string, string];
const real = { ...fs };

/** Code always comes from the package, so that nothing can outlive an update or replace what was pinned. */
const CODE = /\.([cm]?js|node|wasm)$|^package\.json$/;
const WRITING_FLAGS = fs.constants.O_WRONLY | fs.constants.O_RDWR | fs.constants.O_CREAT;

const READERS = ['exists', 'stat', 'lstat', 'readFile', 'opendir', 'realpath', 'chmod', 'watch'];
const WRITERS = ['writeFile', 'appendFile', 'truncate', 'utimes', 'mkdir', 'mkdtemp', 'rm', 'rmdir', 'unlink'];

/** For each function, what it does with each of its leading arguments. */
const USES: Record<string, (args: unknown[]) => Use[]> = {
  ...Object.fromEntries(READERS.map((name) => [name, () => ['read']])),
  ...Object.fromEntries(WRITERS.map((name) => [name, () => ['write']])),
  open: ([, flags]) => [isWriting(flags) ? 'write' : 'read'],
  access: ([, mode]) => [typeof mode === 'number' && mode & fs.constants.W_OK ? 'write' : 'read'],
  rename: () => ['write', 'write'],
  copyFile: () => ['read', 'write'],
  cp: () => ['read', 'write'],
  readdir: () => ['read'],
};

function isWriting(flags: unknown): boolean {
  return typeof flags === 'number' ? (flags & WRITING_FLAGS) !== 0 : typeof flags === 'string' && /[wa+]/.test(flags);
}

/** Undefined for a path outside the code's folder, and for a descriptor. */
function locate(target: unknown): { shipped: string; kept: string } | undefined {
  const given = target instanceof URL && target.protocol === 'file:' ? fileURLToPath(target) : target;
  if (typeof given !== 'string' || CODE.test(basename(given))) return undefined;
  const shipped = resolve(given);
  return codeDir && shipped.startsWith(codeDir)
    ? { shipped, kept: keptDir + shipped.slice(codeDir.length) }
    : undefined;
}

function redirect(target: unknown, use: Use): unknown {
  const { shipped, kept } = locate(target) ?? {};
  if (!shipped || !kept) return target;
  const original = statOf(shipped);
  if (real.existsSync(kept)) return use === 'read' && original?.isDirectory() ? target : kept;
  if (use === 'read') return target;
  if (real.existsSync(dirname(shipped))) real.mkdirSync(dirname(kept), { recursive: true });
  if (original?.isFile()) real.copyFileSync(shipped, kept);
  else if (original) real.mkdirSync(kept);
  return kept;
}

function statOf(path: string): fs.Stats | undefined {
  return real.existsSync(path) ? real.statSync(path) : undefined;
}

/** A folder of the package also lists what has been written into it. */
function listBoth(list: Call, self: unknown, [target, ...rest]: unknown[]): unknown {
  const { shipped = '', kept = '' } = locate(target) ?? {};
  if (!statOf(shipped)?.isDirectory() || !real.existsSync(kept))
    return list.call(self, redirect(target, 'read'), ...rest);
  const callback = rest.find((arg): arg is Call => typeof arg === 'function');
  const options = rest.find((arg) => arg !== callback) as undefined;
  const entries = [shipped, kept].flatMap((folder) => real.readdirSync(folder, options) as (string | fs.Dirent)[]);
  const merged = [...new Map(entries.map((entry) => [typeof entry === 'string' ? entry : entry.name, entry])).values()];
  if (callback) return process.nextTick(callback, null, merged);
  return list === real.readdirSync ? merged : Promise.resolve(merged);
}

for (const [name, usesOf] of Object.entries(USES)) {
  for (const [holder, key] of [
    [fs, name],
    [fs, `${name}Sync`],
    [fs.promises, name],
  ] as const) {
    const original = Reflect.get(holder, key) as Call | undefined;
    if (!original) continue;
    const apply = (call: Call, self: unknown, args: unknown[]): unknown => {
      if (name === 'readdir') return listBoth(call, self, args);
      const uses = usesOf(args);
      return call.apply(
        self,
        args.map((arg, index) => (uses[index] ? redirect(arg, uses[index]) : arg)),
      );
    };
    // A proxy keeps the function's own properties, such as `realpath.native`.
    Reflect.set(holder, key, new Proxy(original, { apply }));
  }
}
syncBuiltinESMExports();
