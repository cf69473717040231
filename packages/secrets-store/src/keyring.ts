import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { truncate } from '@plugyard/core';
import { unavailable } from './key.js';

const SERVICE = 'plugyard';
/** Long enough to answer the desktop's unlock prompt. */
const DEFAULT_TIMEOUT_MS = 20_000;
/** execa's own errors quote the output, which may be the key, so it must not reject. */
const EXECA_OPTIONS = { extendEnv: false, killSignal: 'SIGKILL', reject: false, cleanup: false } as const;

export interface KeyringOptions {
  /** The environment of the keyring's tool, which needs `PATH` and the session's bus. */
  env: Record<string, string | undefined>;
  keyringTimeoutMs?: number;
}

/** Each method throws KEY_UNAVAILABLE when the keyring is absent, locked or silent, or lacks the entry. */
export interface Keyring {
  store(entry: string, hexKey: string): Promise<unknown>;
  read(entry: string): Promise<string>;
  remove(entry: string): Promise<unknown>;
}

/** The key travels on stdin and stdout only, since any user can read a command line. */
export function systemKeyring(options: KeyringOptions): Keyring {
  if (process.platform === 'darwin') {
    const item = (entry: string): string[] => ['-s', SERVICE, '-a', entry];
    return {
      store: (entry, hexKey) =>
        run('security', ['-i'], options, `add-generic-password ${item(entry).join(' ')} -w ${hexKey}\n`),
      read: (entry) => run('security', ['find-generic-password', ...item(entry), '-w'], options),
      remove: (entry) => run('security', ['delete-generic-password', ...item(entry)], options),
    };
  }
  const item = (entry: string): string[] => ['service', SERVICE, 'account', entry];
  return {
    store: (entry, hexKey) =>
      run('secret-tool', ['store', '--label=Plugyard secrets key', ...item(entry)], options, hexKey),
    read: (entry) => run('secret-tool', ['lookup', ...item(entry)], options),
    remove: (entry) => run('secret-tool', ['clear', ...item(entry)], options),
  };
}

async function run(tool: string, args: string[], options: KeyringOptions, input = ''): Promise<string> {
  const { keyringTimeoutMs: timeout = DEFAULT_TIMEOUT_MS } = options;
  const env = tool === 'secret-tool' ? withSessionBus(options.env) : options.env;
  const { execa } = await import('execa');
  const child = execa(tool, args, { ...EXECA_OPTIONS, env, input, timeout });
  // After a timeout, execa would still wait for a grandchild that holds the pipes open.
  child.once('exit', () => child.killed && child.stdio.forEach((pipe) => pipe?.destroy()));
  const { failed, code, timedOut, stdout, stderr } = await child;
  if (!failed) return stdout;
  if (code === 'ENOENT') {
    const hint = 'On Debian and Ubuntu it is in libsecret-tools. On Windows, the key stays in its file.';
    throw unavailable(`The system keyring is reached through ${tool}, which is not installed.`, hint);
  }
  if (tool === 'secret-tool' && !env.DBUS_SESSION_BUS_ADDRESS && /d-?bus/i.test(stderr ?? '')) {
    throw unavailable(
      'The system keyring cannot be reached: this process has no session bus.',
      "A daemon that an MCP client has started has only that client's few variables. Stop it, and start it from a terminal of the desktop session. Over SSH there is usually no bus, and a key file works better.",
      { remedy: { action: 'stop-daemon' } },
    );
  }
  const silence = `gave no answer in ${timeout / 1000} s, so it is probably locked.`;
  throw unavailable(
    `The system keyring ${timedOut ? silence : describeFailure(stderr ?? '')}`,
    'Unlock it in a desktop session and try again. Over SSH there is usually none, and a key file works better.',
  );
}

/** An MCP client passes on only a few variables, so a daemon that it starts does not know where the user's bus is. */
function withSessionBus(env: KeyringOptions['env']): KeyringOptions['env'] {
  const bus = join(env.XDG_RUNTIME_DIR ?? `/run/user/${process.getuid?.()}`, 'bus');
  return env.DBUS_SESSION_BUS_ADDRESS || !existsSync(bus)
    ? env
    : { ...env, DBUS_SESSION_BUS_ADDRESS: `unix:path=${bus}` };
}

function describeFailure(stderr: string): string {
  // A tool may repeat the input that it refuses.
  const reason = truncate(stderr.trim().replace(/[0-9a-f]{64}/g, '[key]'), 300);
  return reason ? `failed: ${reason}` : 'is locked, or does not hold the key.';
}
