import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ErrorInfo, Finding, Launch } from '@plugyard/core';
import { loadManifest } from '@plugyard/manifest-schema';
import { createSandbox } from '@plugyard/process-sandbox';
import { onTestFinished } from 'vitest';
import { type Files, tempDir } from './files.ts';
import { lacksJail } from './programs.ts';

/** A `Launch` for the plugin made of `files`, and all that it tells its observer. Only outside CI can it be unjailed. */
export async function launchFor(files: Files, overrides: Partial<Launch> = {}) {
  const packageDir = tempDir(files);
  const home = tempDir();
  const [dataDir, scratchDir] = [join(home, 'data'), join(home, 'scratch')];
  for (const dir of [dataDir, scratchDir]) mkdirSync(dir);
  const { plugin } = await loadManifest(packageDir);
  const sandbox = createSandbox({
    access: { read: [packageDir], write: [dataDir] },
    stateDir: join(home, 'sandbox'),
    jail: (await lacksJail()) ? undefined : {},
  });
  onTestFinished(() => sandbox.close());

  const seen = { logs: [] as string[], findings: [] as Finding[], faults: [] as ErrorInfo[], changes: 0 };
  const launch: Launch = {
    plugin,
    packageDir,
    dataDir,
    scratchDir,
    locale: 'en',
    settings: {},
    secrets: {},
    isolation: 'process',
    sandbox,
    fetch: () => Promise.reject(new Error('This test has no network.')),
    observer: {
      log: (level, message) => seen.logs.push(`${level}: ${message}`),
      lint: (finding) => seen.findings.push(finding),
      fault: (error) => seen.faults.push(error),
      changed: () => seen.changes++,
    },
    ...overrides,
    env: { PATH: process.env.PATH ?? '', HOME: process.env.HOME ?? '', ...plugin.environment.fixed, ...overrides.env },
  };
  return { launch, seen };
}
