import { build } from 'esbuild';

// Baileys tries these for thumbnails, previews and waveforms, and does without.
const leftOut = ['sharp', 'jimp', 'link-preview-js', 'audio-decode'];

await build({
  entryPoints: ['src/main.ts'],
  outfile: 'server.mjs',
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  alias: Object.fromEntries(leftOut.map((name) => [name, './src/left-out.ts'])),
  // CommonJS packages in an ES module bundle still call `require` for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
