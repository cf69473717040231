import { basename } from 'node:path';
import {
  type FileIssue,
  type JsonObject,
  parseJson,
  type Plugin,
  type PluginFormat,
  stringifyJson,
} from '@plugyard/core';
import { DEFAULT_LOCALE } from './localised-text.js';
import { readMercury } from './mercury/read.js';
import { readMosael } from './mosael/read.js';
import { CURRENT_PLATFORM, MANIFEST_FILES } from './names.js';
import { readJson } from './read-json.js';
import { Report } from './report.js';
import { sourceText } from './source-text.js';

export const MAX_MANIFEST_BYTES = 2_000_000;

export interface ReadOptions {
  /** The language to pick from localised text. Default: `en`. */
  locale?: string;
  /** The `platform-arch` whose server command to pick. Default: this machine's. */
  platform?: string;
}

export interface ParseOptions extends ReadOptions {
  /** Names the manifest in issues. It is not read. */
  file: string;
  /** By default the file's name decides, or else its keys. */
  format?: PluginFormat;
}

export type ParsedManifest =
  | {
      ok: true;
      plugin: Plugin;
      /** What was ignored, such as an unknown key. */
      warnings: FileIssue[];
      /** The author's mistakes that do not keep the plugin from being installed. */
      lint: FileIssue[];
    }
  | { ok: false; issues: FileIssue[]; warnings: FileIssue[] };

/** Reads a manifest of either format. It touches no file, and reports bad input without throwing. */
export function parseManifest(source: string | Uint8Array, options: ParseOptions): ParsedManifest {
  const { file, locale = DEFAULT_LOCALE, platform = CURRENT_PLATFORM } = options;
  const refuse = (message: string, cure: string): ParsedManifest => ({
    ok: false,
    issues: [{ file, line: 1, column: 1, message, cure }],
    warnings: [],
  });

  if (Buffer.byteLength(source) > MAX_MANIFEST_BYTES) {
    return refuse('The manifest is larger than 2 MB.', 'Move its data to other files of the plugin.');
  }
  const text = decode(source);
  if (text === undefined) return refuse('The file is not UTF-8 text.', 'Save it as UTF-8, not as UTF-16 or ANSI.');

  const report = new Report(sourceText(file, text));
  const json = readJson(text, report);
  const isMercury = json && (options.format ?? formatOf(file, json)) === 'mercury';
  const plugin = json && (isMercury ? readMercury(json, platform, report) : readMosael(json, locale, report));
  const warnings = report.list('warning');
  if (!plugin) return { ok: false, issues: report.list('error'), warnings };
  // The round trip drops the members that are `undefined`.
  return { ok: true, plugin: parseJson<Plugin>(stringifyJson(plugin)), warnings, lint: report.list('lint') };
}

/** Drops a byte-order mark. */
function decode(source: string | Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.from(source));
  } catch {
    return undefined;
  }
}

function formatOf(file: string, json: JsonObject): PluginFormat {
  const name = basename(file);
  if (MANIFEST_FILES.mercury.some((known) => known === name)) return 'mercury';
  if (MANIFEST_FILES.mosael.some((known) => known === name)) return 'mosael';
  return 'manifestVersion' in json ? 'mercury' : 'mosael';
}
