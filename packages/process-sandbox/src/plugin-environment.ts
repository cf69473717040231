import type { EnvironmentSpec, SettingValues } from '@plugyard/core';
import { inheritedVariables, type Variables } from './inherited-variables.js';

export interface EnvironmentValues {
  /** The plugin's own: its settings and secrets, by the names that its manifest gives them. */
  variables: Record<string, string>;
  hostEnv: Variables;
  settings: SettingValues;
  dataDir: string;
  locale: string;
}

/** The whole environment of a plugin. The format's own variables come last, so that no setting can replace one. */
export function pluginEnvironment(spec: EnvironmentSpec, values: EnvironmentValues): Record<string, string> {
  const named = (name: string | undefined, value: string): Record<string, string> => (name ? { [name]: value } : {});
  return {
    ...values.variables,
    ...inheritedVariables(spec.inherit, values.hostEnv),
    ...spec.fixed,
    ...named(spec.settingsJson, JSON.stringify(values.settings)),
    ...named(spec.dataDir, values.dataDir),
    ...named(spec.locale, values.locale),
  };
}
