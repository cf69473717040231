import type { PluginFormat } from '@plugyard/core';

/** The file names of each format's manifest. The first is the current one, and an earlier one wins. */
export const MANIFEST_FILES = {
  mercury: ['mercury-plugin.json'],
  mosael: ['mosael.plugin.json', 'open-studio.plugin.json', 'plugin.json'],
} as const satisfies Record<PluginFormat, readonly string[]>;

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

const ID_PATTERNS: Record<PluginFormat, RegExp> = {
  mercury: /^[a-z][a-z0-9-]{1,30}[a-z0-9]$/,
  mosael: /^[A-Za-z0-9]([A-Za-z0-9._-]{0,158}[A-Za-z0-9_-])?$/,
};

/** Whether `id` has the shape that the format asks for. Such an id cannot lead out of a folder. */
export function isPluginId(id: unknown, format: PluginFormat): id is string {
  return typeof id === 'string' && ID_PATTERNS[format].test(id);
}
