import { cpSync, existsSync, type FSWatcher, readdirSync, rmSync, watch } from 'node:fs';
import { basename, join } from 'node:path';

/** Too large to copy at every save, and not edited by hand. */
const DEPENDENCY_FOLDERS = ['node_modules', '.venv'];
/** No plugin reads these as it runs. */
const PROJECT_FOLDERS = ['.git', '.github', '.vscode', 'scenarios'];
/** What changes without the plugin changing: hidden files, scenarios, caches, packages and editors' spare files. */
const IRRELEVANT = /^(\..*|node_modules|__pycache__|scenarios|4913|#.*#|.*(~|\.(swp|tmp|tgz|zip|part|log)))$/;

/** The dependency folders that `dir` has. */
export function dependencyFolders(dir: string): string[] {
  return DEPENDENCY_FOLDERS.filter((name) => existsSync(join(dir, name)));
}

/** Makes `copy` hold the author's files, without the entries at the top that are named in `without`. */
export function copyFiles(dir: string, copy: string, without: string[]): void {
  const skipped = new Set([...without, ...PROJECT_FOLDERS].map((name) => join(dir, name)));
  rmSync(copy, { recursive: true, force: true });
  cpSync(dir, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => !skipped.has(path) });
}

/**
 * Watches the folders that `dir` has now, until the returned function is called. Folders and not files, since many
 * editors save by renaming; and one by one, since Node's recursive watch on Linux cannot pass over `node_modules`.
 */
export function watchFolders(dir: string, onChange: (path: string) => void): () => void {
  const watchers: FSWatcher[] = [];
  const stop = (): void => watchers.forEach((watcher) => watcher.close());
  const enter = (folder: string): void => {
    const watcher = watch(
      folder,
      (_, name) => IRRELEVANT.test(basename(name ?? '')) || onChange(join(folder, name ?? '')),
    );
    watchers.push(watcher.on('error', () => onChange(folder)));
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory() && !IRRELEVANT.test(entry.name)) enter(join(folder, entry.name));
    }
  };
  try {
    enter(dir);
    return stop;
  } catch (error) {
    stop();
    throw error;
  }
}
