import { join } from 'node:path';
import type { z } from 'zod';

/** The host fills in the manifest's defaults, and restarts the plugin when a setting changes. */
export function readSettings<Settings>(schema: z.ZodType<Settings>): Settings {
  return schema.parse(JSON.parse(required('MERCURY_PLUGIN_SETTINGS')));
}

/** A path in the data folder, which is kept across updates and is the only place that a jailed plugin can keep files. */
export function dataPath(...segments: string[]): string {
  return join(required('MERCURY_PLUGIN_DATA_DIR'), ...segments);
}

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. This program is a plugin: install it, and the host will start it.`);
  return value;
}
