/** What a Windows program needs to start. The other systems do not set these. */
export const WINDOWS_VARIABLES = [
  'SYSTEMROOT',
  'WINDIR',
  'COMSPEC',
  'PATHEXT',
  'TEMP',
  'TMP',
  'APPDATA',
  'LOCALAPPDATA',
  'USERPROFILE',
  'PROGRAMDATA',
];

const HOST_OWNED = /^(PATH|HOME|(PLUGYARD|MOSAEL|MERCURY_PLUGIN)_.*)$/;

/** These make a loader, a shell or an interpreter run other code than the plugin's. */
const LOADER_OWNED =
  /^((LD|DYLD)_(PRELOAD|AUDIT|DEBUG.*|PROFILE.*|INSERT_LIBRARIES|.*PATH)|GCONV_PATH|GLIBC_TUNABLES|BASH_ENV|NODE_(OPTIONS|PATH)|PYTHON([^_].*|_PRESITE)|PERL5(OPT|LIB)|RUBY(OPT|LIB)|JAVA_TOOL_OPTIONS)$/;

/** Whether no setting or secret may be delivered under this name. Windows ignores letter case, so this does too. */
export function isReservedVariable(name: string): boolean {
  const upper = name.toUpperCase();
  return HOST_OWNED.test(upper) || LOADER_OWNED.test(upper);
}
