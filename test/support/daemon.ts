import { join } from 'node:path';
import { type DaemonOptions, startDaemon } from '@plugyard/host-daemon';
import { connect } from '@plugyard/host-daemon/client';
import { onTestFinished } from 'vitest';
import { type Files, tempDir } from './files.ts';
import { TEST_ENV } from './host.ts';

/** A daemon in this process, on a free port and in a new home, and the owner's client for it. */
export async function openDaemon(options: Partial<DaemonOptions> = {}) {
  const home = options.home ?? join(tempDir(), 'home');
  const token = 'the-owners-token';
  const logLines: string[] = [];
  const log = { level: 'debug', stream: { write: (line: string) => logLines.push(line) } };
  const daemon = await startDaemon({
    version: '0.0.0',
    port: 0,
    env: TEST_ENV,
    token,
    log,
    graceMs: 0,
    ...options,
    home,
  });
  onTestFinished(() => daemon.close());
  const { url } = daemon;
  const api = await connect({ url, token });
  return {
    daemon,
    home,
    url,
    token,
    api,
    logLines,
    install: (files: Files) => api.plugins.install(tempDir(files)),
    /** Sends one operation as plain HTTP, with the owner's token unless another is given. */
    post: (path: string, params: object = {}, as = token) =>
      fetch(`${url}/api/${path}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${as}`, 'content-type': 'application/json' },
        body: JSON.stringify(params),
      }),
  };
}
