import type { ErrorInfo, Finding, Launch, RunObserver } from '@plugyard/core';
import { openLaunch } from '@plugyard/launch';
import { onTestFinished } from 'vitest';
import { type Files, tempDir } from './files.ts';
import { lacksJail } from './programs.ts';

/** A `Launch` for the plugin made of `files`, and all that it tells its observer. Only outside CI can it be unjailed. */
export async function launchFor(files: Files, overrides: Partial<Launch> = {}) {
  const seen = { logs: [] as string[], findings: [] as Finding[], faults: [] as ErrorInfo[], changes: 0 };
  const observer: RunObserver = {
    log: (level, message) => seen.logs.push(`${level}: ${message}`),
    lint: (finding) => seen.findings.push(finding),
    fault: (error) => seen.faults.push(error),
    changed: () => seen.changes++,
  };
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  const unconfined = await lacksJail();
  const opened = await openLaunch(tempDir(files), { env, secrets: overrides.env, unconfined, observer });
  onTestFinished(() => opened.close());
  const fetch = () => Promise.reject(new Error('This test has no network.'));
  const launch: Launch = { ...opened, secrets: {}, fetch, ...overrides, env: { ...opened.env, ...overrides.env } };
  return { launch, seen };
}
