import { posix } from 'node:path';

/** A path as a manifest may spell it (`.\bin\tool`), as the model has it (`bin/tool`). */
export function toPackagePath(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}

export function isAbsolutePath(path: string): boolean {
  return /^([/\\]|[A-Za-z]:)/.test(path);
}

export function staysInPackage(path: string): boolean {
  return !isAbsolutePath(path) && toPackagePath(path).split('/')[0] !== '..';
}
