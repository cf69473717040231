import { defaultClientConditions, defineConfig } from 'vite';

export default defineConfig({
  // The Markdown parser's build for browsers decodes entities with innerHTML, which the page's policy forbids.
  resolve: { conditions: ['worker', ...defaultClientConditions] },
  build: {
    assetsDir: 'static',
    cssTarget: ['chrome126', 'firefox126', 'safari18'],
    license: { fileName: 'LICENSES.md' },
    // "use client" marks a module for server rendering, of which there is none.
    rolldownOptions: { onLog: (level, log, report) => log.code === 'MODULE_LEVEL_DIRECTIVE' || report(level, log) },
  },
});
