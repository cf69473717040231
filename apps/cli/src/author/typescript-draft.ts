import { BUNDLE_COMMAND } from '@plugyard/inproc-runtime';
import { commonFile, type Draft, fromTemplate, toJson } from './drafts.js';

const DEV_DEPENDENCIES = { '@types/node': '^20.19.0', esbuild: '^0.28.2', typescript: '^7.1.2' };

const COMPILER_OPTIONS = {
  target: 'es2023',
  module: 'preserve',
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  types: ['node'],
};

/** The in-process template, as a package whose build makes the entry. */
export function fromTypeScriptTemplate(id: string): Draft {
  const draft = fromTemplate('in-process', id, 'typescript');
  const scripts = { build: BUNDLE_COMMAND, prepare: 'npm run build', test: 'tsc && npm run build && plugyard test' };
  draft.files.delete('index.mjs');
  draft.files
    .set(
      'package.json',
      toJson({ name: id, private: true, type: 'module', scripts, devDependencies: DEV_DEPENDENCIES }),
    )
    .set('tsconfig.json', toJson({ compilerOptions: COMPILER_OPTIONS, include: ['src'] }))
    .set('.gitignore', `${commonFile('gitignore')}/index.mjs\n/index.mjs.map\n`);
  return draft;
}
