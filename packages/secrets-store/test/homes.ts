import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { KeyOptions } from '@plugyard/secrets-store';
import { tempDir } from '../../../test/support/files.ts';

/** Stands in for libsecret's tool, with a file for each entry. `FAULT` makes it misbehave. */
const SECRET_TOOL = `#!/bin/sh
[ -z "$NEEDS_BUS" ] || [ -n "$DBUS_SESSION_BUS_ADDRESS" ] || { echo 'Cannot autolaunch D-Bus without X11' >&2; exit 1; }
for entry; do :; done
echo "$@" >> "$KEYRING.log"
[ "$FAULT" = "hang" ] && exec sleep 60
[ "$FAULT" = "die before $1" ] && kill -9 $PPID && exit
case $1 in
  store) cat > "$KEYRING/$entry"; [ "$FAULT" = "garble" ] && echo garbled > "$KEYRING/$entry" ;;
  lookup) cat "$KEYRING/$entry" 2>/dev/null || exit 1 ;;
  clear) rm "$KEYRING/$entry" ;;
esac
[ "$FAULT" = "die after $1" ] && kill -9 $PPID
exit 0
`;

export function newHome() {
  const dir = tempDir({ 'bin/secret-tool': SECRET_TOOL, 'keyring/.keep': '' });
  chmodSync(join(dir, 'bin/secret-tool'), 0o755);
  const env = { PATH: `${join(dir, 'bin')}:/usr/bin:/bin`, KEYRING: join(dir, 'keyring') };
  const options: KeyOptions = { file: join(dir, 'home/secrets.key'), env, sealedSample: undefined };
  const withEnv = (more: Record<string, string>) => ({ ...options, env: { ...env, ...more } });
  return { dir, options, withEnv };
}

/** Calls one of the package's functions in a process of its own. */
export async function callInChild(name: string, ...args: unknown[]) {
  const script = `console.log(await (await import('@plugyard/secrets-store')).${name}(...${JSON.stringify(args)}))`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script], { cwd: import.meta.dirname });
  const [stdout, [, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return { stdout: stdout.trim(), signal };
}
