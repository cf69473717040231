import { pluginEnvironment } from '@plugyard/process-sandbox';
import { toVariables } from '@plugyard/settings-migrate';
import type { Context } from '../context.js';
import type { Configuration } from '../settings/configuration.js';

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

export function environmentFor(
  { instance, settings, secrets }: Configuration,
  context: Context,
): Record<string, string> {
  const { environment, permissions, settings: spec } = instance.plugin;
  const inherit = [...environment.inherit, ...(permissions.desktop ? DESKTOP_VARIABLES : [])];
  return pluginEnvironment(
    { ...environment, inherit },
    {
      variables: { ...toVariables(spec, settings), ...secrets },
      hostEnv: context.env,
      settings,
      dataDir: context.home.data(instance.id),
      locale: context.locale,
    },
  );
}
