import { parseLauncher } from '@plugyard/manifest-schema';
import { expect, test } from 'vitest';

function read(line: string) {
  const [command = '', ...args] = line.split(' ');
  const launcher = parseLauncher(command, args);
  if (!launcher) return undefined;
  const { registry, packages, program = '-', length } = launcher;
  return [registry, packages.join(), program, ...args.slice(length)].join(' ');
}

test.each([
  ['npx -y @a/b@latest --port 1', 'npm @a/b@latest - --port 1'],
  ['npx --prefix /x --yes -p a --package=b run -p 1', 'npm a,b run -p 1'],
  ['npx --registry=http://localhost:1 -- a', 'npm a -'],
  ['CMD.EXE /d /c C:\\node\\npx.cmd a x', 'npm a - x'],
  ['/usr/local/bin/bunx --bun a', 'npm a -'],
  ['bun x a x', 'npm a - x'],
  ['pnpm dlx a x', 'npm a - x'],
  ['npm exec a -- --x', 'npm a - --x'],
  ['uvx -p 3.12 --with b a@1.0 x', 'pypi a@1.0,b - x'],
  ['uv tool run --from a[cli]==1 run x', 'pypi a[cli]==1 run x'],
  ['pnpm dev', undefined],
  ['npm run start', undefined],
  ['uv run --directory /x a.py', undefined],
  ['cmd /c node a.js', undefined],
])('%s is read as %s', (line, expected) => {
  expect(read(line)).toBe(expected);
});
