import { sep } from 'node:path';

/** Whether `path` is `folder` or lies beneath it. Both are absolute and normalised. */
export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
