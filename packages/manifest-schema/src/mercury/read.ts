import { copyJson, ExactNumber, type JsonObject } from '@plugyard/core';
import type { PluginFields, ReadContext } from '../format.js';
import type { Draft } from '../report.js';
import { checkSchema } from '../schema-issues.js';
import { validateMercury } from '../validators.js';
import { lintMercury } from './lint.js';
import type { MercuryManifest } from './manifest.js';
import { checkRules } from './rules.js';
import { toPlugin } from './to-plugin.js';

/** `undefined` when the report has an error. */
export function readMercury(given: JsonObject, { platform, report }: ReadContext): PluginFields | undefined {
  // Mercury reads every number as a double.
  const json = copyJson(given, (value) => (value instanceof ExactNumber ? Number(value.text) : value));
  checkSchema(json, validateMercury, report);
  const draft: Draft<MercuryManifest> = json;
  checkRules(draft, report);
  if (report.failed) return undefined;
  const manifest = draft as MercuryManifest;
  lintMercury(manifest, report);
  return toPlugin(manifest, platform);
}
