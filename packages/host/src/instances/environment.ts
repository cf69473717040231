import { inheritedVariables } from '@plugyard/process-sandbox';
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

/** The whole environment of a plugin. The format's own variables come last, so that no setting can replace one. */
export function environmentFor(
  { instance, settings, secrets }: Configuration,
  context: Context,
): Record<string, string> {
  const { environment, permissions, settings: spec } = instance.plugin;
  const named = (name: string | undefined, value: string): Record<string, string> => (name ? { [name]: value } : {});
  return {
    ...toVariables(spec, settings),
    ...secrets,
    ...inheritedVariables([...environment.inherit, ...(permissions.desktop ? DESKTOP_VARIABLES : [])], context.env),
    ...environment.fixed,
    ...named(environment.settingsJson, JSON.stringify(settings)),
    ...named(environment.dataDir, context.home.data(instance.id)),
    ...named(environment.locale, context.locale),
  };
}
