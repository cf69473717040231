import { pluginEnvironment } from '@plugyard/process-sandbox';
import { toVariables } from '@plugyard/settings-migrate';
import type { LaunchSpec } from './spec.js';

/** What finds the display and the sound server. */
const DESKTOP_VARIABLES = [
  'DISPLAY',
  'XAUTHORITY',
  'WAYLAND_DISPLAY',
  'XDG_RUNTIME_DIR',
  'XDG_SESSION_TYPE',
  'XDG_CURRENT_DESKTOP',
  'XDG_SESSION_DESKTOP',
  'DESKTOP_SESSION',
  'DBUS_SESSION_BUS_ADDRESS',
  'PULSE_SERVER',
  'PIPEWIRE_RUNTIME_DIR',
];

export function environmentFor({
  plugin,
  settings,
  secrets,
  hostEnv,
  folders,
  locale,
}: LaunchSpec): Record<string, string> {
  const { environment, permissions } = plugin;
  const inherit = [...environment.inherit, ...(permissions.desktop ? DESKTOP_VARIABLES : [])];
  const variables = { ...toVariables(plugin.settings, settings), ...secrets };
  return pluginEnvironment(
    { ...environment, inherit },
    { variables, hostEnv, settings, dataDir: folders.data, locale },
  );
}
