import { isDesktopMetadata } from '../files.js';
import type { FolderItem, LeftOutReason } from './list-folder.js';

const VERSION_CONTROL = /^\.(git|hg|svn|jj)$/i;
const ENVIRONMENT_FILE = /^\.env($|rc$|[^a-z])/i;
const CACHE = /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.turbo|\.eslintcache|node_modules\/\.(cache|vite))$/;

/** What is neither copied from a folder nor packed. */
export function neverInstalled({ path, name, isFolder }: FolderItem): LeftOutReason | undefined {
  if (VERSION_CONTROL.test(name)) return 'version control';
  // A folder named .env is usually a Python environment.
  if (!isFolder && ENVIRONMENT_FILE.test(name)) return 'environment file';
  return CACHE.test(path) || isDesktopMetadata(name) ? 'cache' : undefined;
}
