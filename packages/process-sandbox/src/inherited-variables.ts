export type Variables = Readonly<Record<string, string | undefined>>;

/** Without these, Windows programs fail to open sockets, find their runtime or make a temporary file. */
const WINDOWS_VARIABLES = [
  'APPDATA',
  'ComSpec',
  'HOMEDRIVE',
  'HOMEPATH',
  'LOCALAPPDATA',
  'PATHEXT',
  'PROCESSOR_ARCHITECTURE',
  'ProgramData',
  'ProgramFiles',
  'SystemDrive',
  'SystemRoot',
  'TEMP',
  'TMP',
  'USERPROFILE',
  'windir',
];

/**
 * Copies the variables called `names` out of the host's environment, and on Windows those that every program needs.
 * A service often has no `LANG`; one that is asked for then falls back to a UTF-8 locale.
 */
export function inheritedVariables(
  names: readonly string[],
  hostEnv: Variables,
  platform: NodeJS.Platform = process.platform,
): Record<string, string> {
  const wanted = platform === 'win32' ? [...WINDOWS_VARIABLES, ...names] : names;
  const inherited = new Map<string, [string, string]>();
  for (const name of wanted) {
    let value = readVariable(hostEnv, name, platform);
    if (name === 'LANG') value ||= hostEnv.LC_ALL || (platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8');
    if (value !== undefined) inherited.set(platform === 'win32' ? name.toUpperCase() : name, [name, value]);
  }
  return Object.fromEntries(inherited.values());
}

export function readVariable(env: Variables, name: string, platform = process.platform): string | undefined {
  if (platform !== 'win32') return Object.hasOwn(env, name) ? env[name] : undefined;
  return Object.entries(env).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}
