import { formatBytes, type Progress } from '@plugyard/core';
import type { DownloadProgress } from '@plugyard/sandboxed-fetch';

export function downloadProgress(name: string, { receivedBytes, totalBytes }: DownloadProgress): Progress {
  const received = `Downloading ${name}: ${formatBytes(receivedBytes)}`;
  return totalBytes
    ? { fraction: receivedBytes / totalBytes, message: `${received} of ${formatBytes(totalBytes)}` }
    : { message: received };
}
