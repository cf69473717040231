import { ExactNumber, type Json, type JsonObject, quote } from '@plugyard/core';
import type { PluginFields, ReadContext } from '../format.js';
import { resolveText } from '../localised-text.js';
import { type Draft, entriesOf, type Report } from '../report.js';
import { checkSchema } from '../schema-issues.js';
import { validateMosael } from '../validators.js';
import { webAddress } from '../web-address.js';
import { readFields } from './fields.js';
import type { MosaelManifest, Translate } from './manifest.js';
import { readOAuth } from './oauth.js';
import { readRuntime } from './runtime.js';
import { toPlugin } from './to-plugin.js';
import { readTools } from './tools.js';
import { upgrade } from './upgrade.js';

const MAX_SUMMARY_LENGTH = 140;

/**
 * `undefined` when the report has an error. Mosael coerces most invalid values, so each part is checked
 * where it is read: the plugin gets Mosael's interpretation, and the author a warning.
 */
export function readMosael(json: JsonObject, { locale, report, pin }: ReadContext): PluginFields | undefined {
  normalise(json);
  report.toWrittenPath = upgrade(json);
  checkSchema(json, validateMosael, report);
  const draft: Draft<MosaelManifest> = json;
  const translate: Translate = (text) => resolveText(text, locale, draft.default_locale) || undefined;

  checkIdentity(draft, report);
  const runtime = readRuntime(draft, report);
  const isScript = runtime.kind === 'script';
  const settings = readOAuth(draft, readFields(draft, { isScript, translate, report }), report);
  const tools = readTools(draft, { isScript, translate, report });
  return report.failed
    ? undefined
    : toPlugin(draft as MosaelManifest, { runtime, pin, ...settings, ...tools }, translate);
}

/**
 * To Mosael a null is an absent key. A long number becomes its digits where it may be a setting's value, which a
 * plugin gets as text, and else a double. An input schema is left as it is.
 */
function normalise(holder: JsonObject | Json[]): void {
  const members = holder as JsonObject;
  for (const [key, member] of Object.entries(holder)) {
    const isValue = Array.isArray(holder) || key === 'default' || key === 'value';
    if (member instanceof ExactNumber) members[key] = isValue ? member.toJSON() : Number(member.text);
    else if (member === null && !Array.isArray(holder)) delete members[key];
    else if (typeof member === 'object' && member !== null && key !== 'input_schema') normalise(member);
  }
}

function checkIdentity({ id, name, summary, homepage }: Draft<MosaelManifest>, report: Report): void {
  if (id !== undefined && /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(id)) {
    report.error(['id'], `The id names a folder, and Windows reserves ${quote(id)} for a device.`, 'Choose another.');
  }
  if (resolveText(name) === '') report.error(['name'], 'The name is blank.', 'Give the name that people see.');
  const summaries = typeof summary === 'string' ? [summary] : entriesOf(summary).map(([, text]) => text);
  if (summaries.some((text) => Array.from(text).length > MAX_SUMMARY_LENGTH)) {
    report.error(
      ['summary'],
      'This text is too long.',
      `Shorten it to ${MAX_SUMMARY_LENGTH} characters in each language.`,
    );
  }
  if (homepage && !webAddress(homepage)) {
    report.warn(['homepage'], 'This is not a web address, and is ignored.', 'Start it with https://.');
  }
}
