// Makes sure of the system programs that the tests use. As root on Debian it installs them. Elsewhere it prints the
// command, and the tests that need a missing one are skipped by name.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Debian's package for each program. */
const PACKAGES = {
  bwrap: 'bubblewrap',
  nsenter: 'util-linux',
  ip: 'iproute2',
  python3: 'python3 python3-venv',
  curl: 'curl',
  openssl: 'openssl',
  git: 'git',
  rclone: 'rclone',
  chromium: 'chromium fonts-liberation',
  'chromium-headless-shell': 'chromium-headless-shell fonts-liberation',
  'redis-server': 'redis-server',
  Xvfb: 'xvfb',
  xauth: 'xauth',
  xterm: 'xterm xfonts-base',
  xdotool: 'xdotool',
  scrot: 'scrot',
  'espeak-ng': 'espeak-ng',
  pulseaudio: 'pulseaudio',
  pacat: 'pulseaudio-utils',
  tmux: 'tmux',
  zsh: 'zsh',
  fish: 'fish',
};

const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/sbin'];
const missing = Object.keys(PACKAGES).filter((program) => !folders.some((folder) => existsSync(join(folder, program))));
const install = [
  'install',
  '--yes',
  '--no-install-recommends',
  ...missing.flatMap((program) => PACKAGES[program].split(' ')),
];

if (missing.length > 0 && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  execFileSync('apt-get', ['update', '-qq'], options);
  execFileSync('apt-get', ['-qq', ...install], options);
} else if (missing.length > 0) {
  console.warn(`Tests that need ${missing.join(', ')} will be skipped. On Debian or Ubuntu, get them with:`);
  console.warn(`  sudo apt-get ${install.join(' ')}`);
  if (process.env.CI === 'true') throw new Error('CI skips no test.');
}

// Debian has no uv, so it comes from conda-forge. test/support/servers.ts looks for it there too.
const UV_PREFIX = fileURLToPath(new URL('../node_modules/.cache/uv', import.meta.url));
const has = (program) => [...folders, join(UV_PREFIX, 'bin')].some((folder) => existsSync(join(folder, program)));
if (!has('uv') && has('micromamba')) {
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  execFileSync('micromamba', ['create', '--yes', '--quiet', '--prefix', UV_PREFIX, ...channel, 'uv'], {
    stdio: 'inherit',
  });
} else if (!has('uv')) console.warn('Tests that need uv will be skipped. Install it, or micromamba, which fetches it.');
