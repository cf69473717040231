import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Scope } from '@plugyard/core';
import { createHost, type Host, type HostOptions, removeFolder } from '@plugyard/host';

export type TempHostOptions = Omit<HostOptions, 'home'>;

export interface TempHost extends AsyncDisposable {
  host: Host;
  /** A folder beside the home, which is removed with it. */
  workDir: string;
  close(): Promise<void>;
}

/** Variables that would give a plugin under test the author's own keys. */
const OWNERS_VARIABLE = /^(PLUGYARD|OPENAI|XAI)_/i;

const openFolders = new Set<string>();

/** The real host, in a home that is removed on `close`, or else when the process exits. */
export async function openTempHost({ env = process.env, ...options }: TempHostOptions = {}): Promise<TempHost> {
  const scope = new Scope();
  const workDir = realpathSync(mkdtempSync(join(tmpdir(), 'plugyard-')));
  if (openFolders.size === 0) process.on('exit', removeOpenFolders);
  openFolders.add(workDir);
  scope.defer(async () => {
    await removeFolder(workDir);
    openFolders.delete(workDir);
    if (openFolders.size === 0) process.off('exit', removeOpenFolders);
  });
  const close = (): Promise<void> => scope.close();
  try {
    const host = await createHost({
      ...options,
      home: join(workDir, 'home'),
      temporary: true,
      env: Object.fromEntries(Object.entries(env).filter(([name]) => !OWNERS_VARIABLE.test(name))),
    });
    scope.defer(() => host.close());
    return { host, workDir, close, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

function removeOpenFolders(): void {
  for (const folder of openFolders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
