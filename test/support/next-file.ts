import { afterAll, vi } from 'vitest';

// The next test file runs in this process too. It gets the real globals, and its own copy of each test helper.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.resetModules();
});
