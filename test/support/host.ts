import { join } from 'node:path';
import { type Caller, createHost, type HostOptions } from '@plugyard/host';
import { expect, onTestFinished } from 'vitest';
import { type Files, tempDir } from './files.ts';

export const OWNER: Caller = { role: 'owner' };

/** The machine's own variables, less any that would give a test a real key or token. */
export const TEST_ENV = { PATH: process.env.PATH, HOME: process.env.HOME, LANG: 'C.UTF-8' };

/** A host in a new home, unless `options` names one. It is closed when the test ends, and must have had no error of its own. */
export async function openHost(options: Partial<HostOptions> = {}) {
  const home = options.home ?? join(tempDir(), 'home');
  const host = await createHost({ env: TEST_ENV, ...options, home });
  const errors: unknown[] = [];
  host.subscribe((event) => event.type === 'error' && errors.push(event.error));
  onTestFinished(async () => {
    await host.close();
    expect(errors).toEqual([]);
  });
  return {
    host,
    home,
    /** Installs the plugin that is made of `files`, from a new folder. */
    install: (files: Files) => host.plugins.install(tempDir(files)),
    /** Calls as the owner. */
    call: (name: string, input: unknown = {}) => host.tools.call(name, input, OWNER),
  };
}
