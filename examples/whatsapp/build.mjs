import { build } from 'esbuild';

await build({
  entryPoints: ['src/main.ts'],
  outfile: 'server.mjs',
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Baileys tries these for thumbnails, previews and waveforms, and does without.
  external: ['sharp', 'jimp', 'link-preview-js', 'audio-decode'],
  // CommonJS packages in an ES module bundle still call `require` for Node's own modules.
  banner: { js: "import{createRequire as __require}from'node:module';const require=__require(import.meta.url);" },
  logLevel: 'warning',
});
