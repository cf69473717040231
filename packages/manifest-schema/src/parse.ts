import { basename } from 'node:path';
import {
  decodeUtf8,
  type FileIssue,
  type JsonObject,
  parseJson,
  type Pin,
  type Plugin,
  quote,
  stringifyJson,
} from '@plugyard/core';
import { completePlugin, type ManifestFormat, type PackageFiles } from './format.js';
import { type FormatOptions, listFormats } from './formats.js';
import { launcherOf } from './launcher.js';
import { DEFAULT_LOCALE } from './localised-text.js';
import { CURRENT_PLATFORM, isPluginId } from './names.js';
import { pythonStartOf } from './python-start.js';
import { readJson } from './read-json.js';
import { Report } from './report.js';
import { locatorFor } from './source-text.js';

export const MAX_MANIFEST_BYTES = 2_000_000;

export interface ReadOptions extends FormatOptions {
  /** The language to pick from localised text. Default: `en`. */
  locale?: string;
  /** The `platform-arch` whose server command to pick. Default: this machine's. */
  platform?: string;
}

export interface ParseOptions extends ReadOptions {
  /** Names the manifest in issues. It is not read. */
  file: string;
  /** By default the file's name decides, or else its keys. */
  format?: string;
  /** The package's record of its pinned launcher. */
  pin?: Pin;
  beside?: PackageFiles;
}

export interface Manifest {
  plugin: Plugin;
  format: ManifestFormat;
  /** What was ignored, such as an unknown key. */
  warnings: FileIssue[];
  /** The author's mistakes that do not keep the plugin from being installed. */
  lint: FileIssue[];
}

export type ParsedManifest = ({ ok: true } & Manifest) | { ok: false; issues: FileIssue[]; warnings: FileIssue[] };

/** Reads a manifest of any format. It touches no file, and reports bad input without throwing. */
export function parseManifest(source: string | Uint8Array, options: ParseOptions): ParsedManifest {
  const { file, pin, beside, locale = DEFAULT_LOCALE, platform = CURRENT_PLATFORM } = options;
  const refuse = (message: string, hint: string): ParsedManifest => ({
    ok: false,
    issues: [{ file, line: 1, column: 1, message, cure: hint }],
    warnings: [],
  });

  if (Buffer.byteLength(source) > MAX_MANIFEST_BYTES) {
    return refuse('The manifest is larger than 2 MB.', 'Move its data to other files of the plugin.');
  }
  const text = decodeUtf8(Buffer.from(source));
  if (text === undefined) return refuse('The file is not UTF-8 text.', 'Save it as UTF-8, not as UTF-16 or ANSI.');

  const report = new Report(locatorFor(file, text));
  const json = readJson(text, report);
  const format = json && chooseFormat(json, options);
  const fields = json && format?.read(json, { locale, platform, report, pin, beside });
  // The id becomes a folder name, so it is checked whatever the reader checks.
  if (fields && !isPluginId(fields.id)) {
    report.error(['id'], `${quote(fields.id)} cannot be an id.`, 'Use letters, digits, dots, hyphens and underscores.');
  }
  const warnings = report.list('warning');
  if (!format || !fields || report.failed) return { ok: false, issues: report.list('error'), warnings };
  if (launcherOf(fields.runtime) ?? pythonStartOf(fields.runtime)) fields.pin = pin;
  // The round trip drops the members that are `undefined`.
  const plugin = parseJson<Plugin>(stringifyJson(completePlugin(fields, format)));
  return { ok: true, plugin, format, warnings, lint: report.list('lint') };
}

function chooseFormat(json: JsonObject, options: ParseOptions): ManifestFormat | undefined {
  const all = listFormats(options);
  const file = basename(options.file);
  // A name as common as manifest.json says nothing by itself.
  const isNamed = (format: ManifestFormat): boolean =>
    format.files.includes(file) && (!format.genericFiles?.includes(file) || format.recognises?.(json) !== false);
  const named = all.filter((format) => (options.format ? format.name === options.format : isNamed(format)));
  const candidates = named.length > 0 ? named : all;
  return (
    candidates.find((format) => format.recognises?.(json)) ??
    candidates.find((format) => !format.recognises) ??
    candidates[0]
  );
}
