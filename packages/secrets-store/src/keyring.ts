import { hasSystemCode, PlugyardError, truncate } from '@plugyard/core';

const SERVICE = 'plugyard';
/** Long enough to answer the desktop's unlock prompt. */
const DEFAULT_TIMEOUT_MS = 20_000;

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
  const { env, keyringTimeoutMs: timeout = DEFAULT_TIMEOUT_MS } = options;
  const { execFile } = await import('node:child_process');
  return new Promise((resolve, reject) => {
    const child = execFile(tool, args, { env, timeout, killSignal: 'SIGKILL' }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (hasSystemCode(error, 'ENOENT')) reject(notInstalled(tool));
      else if (error.killed) reject(unavailable(`gave no answer in ${timeout / 1000} s, so it is probably locked.`));
      else reject(unavailable(complaintOf(stderr)));
    });
    // A tool that exits without reading is reported by its exit code.
    child.stdin?.on('error', () => {}).end(input);
  });
}

function complaintOf(stderr: string): string {
  // A tool may repeat the input that it refuses.
  const complaint = truncate(stderr.trim().replace(/[0-9a-f]{64}/g, '[key]'), 300);
  return complaint ? `failed: ${complaint}` : 'is locked, or does not hold the key.';
}

function unavailable(problem: string): PlugyardError {
  return new PlugyardError('KEY_UNAVAILABLE', `The system keyring ${problem}`, {
    hint: 'Unlock it in a desktop session and try again. Over SSH there is usually none, and a key file works better.',
  });
}

function notInstalled(tool: string): PlugyardError {
  return new PlugyardError(
    'KEY_UNAVAILABLE',
    `The system keyring is reached through ${tool}, which is not installed.`,
    {
      hint: 'On Debian and Ubuntu it is in libsecret-tools. On Windows, the key stays in its file.',
    },
  );
}
