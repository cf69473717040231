// Builds the CLI when npm packs this repository or installs it from git.
import { execSync } from 'node:child_process';
import { lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;

if (env._PACOTE_NO_PREPARE_) unlinkTemporaryClone();
// pnpm runs this after every install too, and that is one of the steps of the build.
else if (!env.npm_config_user_agent?.startsWith('pnpm')) build();

/**
 * For a git address, npm first installs inside a temporary clone, and runs this script again when it packs that.
 * The inner install inherits --global, and so leaves a link to the clone where the package is about to go.
 */
function unlinkTemporaryClone() {
  const { name } = JSON.parse(readFileSync('package.json', 'utf8'));
  const place = join(env.npm_config_global_prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() || realpathSync(place) !== process.cwd()) return;
  unlinkSync(place);
  mkdirSync(place);
}

/** Its output goes to stderr, since `npm pack` prints the name of the tarball on stdout. */
function build() {
  const local = Object.entries(env).filter(([name]) => !/^npm_config_(global|prefix|location)$/i.test(name));
  execSync('npm run --silent build', { env: Object.fromEntries(local), stdio: ['ignore', 2, 2] });
}
