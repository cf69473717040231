/** The manifest names of these two formats, for a caller that loads no reader. `listFormats` has every format. */
export const MANIFEST_FILES = {
  mercury: ['mercury-plugin.json'],
  mosael: ['mosael.plugin.json', 'open-studio.plugin.json', 'plugin.json'],
} as const;

export const REGISTRY_MANIFEST = 'server.json';

/** The `platform-arch` names that a Mercury manifest or catalog may use. */
export const PLATFORMS: readonly string[] = [
  'darwin-arm64',
  'darwin-x64',
  'linux-x64',
  'linux-arm64',
  'win32-x64',
  'win32-arm64',
  'android-arm64',
];

export const CURRENT_PLATFORM = `${process.platform}-${process.arch}`;

const ANY_ID = /^[A-Za-z0-9]([A-Za-z0-9._-]{0,158}[A-Za-z0-9_-])?$/;
const NARROWER_IDS = new Map([['mercury', /^[a-z][a-z0-9-]{1,30}[a-z0-9]$/]]);

/** Whether `id` is valid in `format`, or by default in any format. Such an id is safe as a folder name. */
export function isPluginId(id: unknown, format = ''): id is string {
  return typeof id === 'string' && (NARROWER_IDS.get(format) ?? ANY_ID).test(id);
}
