/**
 * Whether `path` is `folder` or lies beneath it. Both must be absolute and normalised. It compares text only, so
 * resolve symbolic links first.
 */
export function isInside(path: string, folder: string): boolean {
  // The page imports this package, so `node:path` is not available. Only a POSIX path starts with a slash.
  const separator = folder.startsWith('/') ? '/' : '\\';
  return path === folder || path.startsWith(folder.endsWith(separator) ? folder : folder + separator);
}
