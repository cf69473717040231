// Applies the changesets. The root package ships the CLI, and changesets cannot bump a workspace's root.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

execSync('changeset version', { stdio: 'inherit' });
const { version } = JSON.parse(readFileSync('apps/cli/package.json', 'utf8'));
execSync(`npm pkg set version=${version}`, { stdio: 'inherit' });
