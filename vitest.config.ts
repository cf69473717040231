import { availableParallelism } from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

/** These look at the heap or the event loop, where another file's leftovers would count, or leave a huge heap behind. */
const NEED_OWN_PROCESS = [
  '{apps,packages}/*/test/*-memory.test.ts',
  'packages/host/test/fair-shares.test.ts',
  'packages/mcp-gateway/test/unread.test.ts',
];
/** Playwright turns on Node's promise hooks for good, which would slow every later file in its process. */
const USE_BROWSER = [
  'apps/web/test/*.test.ts',
  'apps/cli/test/chat.test.ts',
  'packages/remote-workers/test/page.test.ts',
  'test/oauth.test.ts',
  'test/examples/{webphone,realtime-jail}.test.ts',
];
/** The files of a project share their worker's process, so the built packages are loaded and warmed up once. */
const SHARED = { isolate: false, setupFiles: ['test/support/next-file.ts'] };

export default defineConfig({
  // Node 20 has no `using`, so the tests are compiled down to what it runs.
  oxc: { target: 'node20' },
  test: {
    projects: [
      { extends: true, test: { name: 'alone', include: NEED_OWN_PROCESS } },
      { extends: true, test: { name: 'browser', include: USE_BROWSER, ...SHARED } },
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['{apps,packages}/*/test/**/*.test.ts', 'test/**/*.test.ts'],
          exclude: [...configDefaults.exclude, ...NEED_OWN_PROCESS, ...USE_BROWSER],
          ...SHARED,
        },
      },
    ],
    setupFiles: ['test/support/seed.ts'],
    // Tests import the built packages, as users do, and Node loads those itself.
    server: { deps: { external: [/\/dist\//] } },
    // Generous, since most tests start real processes. No test measures time.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
    // Vitest leaves a core free by default, but these tests spend much of their time waiting for other processes.
    maxWorkers: availableParallelism() + 1,
  },
});
