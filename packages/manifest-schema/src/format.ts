import type { FileIssue, JsonObject, Permissions, Pin, Plugin } from '@plugyard/core';
import type { Report } from './report.js';

/** All that Plugyard knows about one manifest format. */
export interface ManifestFormat {
  /** Becomes `Plugin.format`. */
  name: string;
  /** Its name for people. */
  label: string;
  /** The manifest's file names, in order of preference. The first is the current one. */
  files: readonly [string, ...string[]];
  /** Those of `files` that unrelated tools use too. Beside any other manifest, such a file is ignored. */
  genericFiles?: readonly string[];
  /** Claims a manifest by its content, where the file name fits several formats or none. */
  recognises?(json: JsonObject): boolean;
  /** Reports each problem to `context.report`. The result is not used if one of them is an error. */
  read(json: JsonObject, context: ReadContext): PluginFields | undefined;
  /** What `pack` writes. */
  archive: 'tgz' | 'zip';
  /** The kind of list for which `pack` writes an entry. Default: `market index`. */
  listedIn?: 'catalog' | 'market index';
  /** The name that the archive should have on a GitHub release, if the format prescribes one. */
  releaseAsset?: string;
  /** Becomes `Plugin.hostDeclaration`. */
  hostDeclaration?: string;
  /** For editors. */
  schema?: JsonObject;
  /** Completes "A plugin's id has …". */
  idRule?: string;
  /** `validate` shows the lint findings that a rule matches as a check of that name. */
  rules?: Record<string, (issue: FileIssue) => boolean>;
  /** A manifest can migrate saved settings, so `validate` fails an update that would lose one. */
  hasMigrations?: boolean;
  /** `validate` checks the README's links. */
  needsReadme?: boolean;
}

export interface ReadContext {
  locale: string;
  platform: string;
  report: Report;
  /** Present when the package holds what its launcher would download. */
  pin?: Pin;
  /** The package's other files. Absent when only the manifest's text is at hand. */
  beside?: PackageFiles;
}

/** By paths in the package. What is absent, or cannot be read, is undefined or empty. */
export interface PackageFiles {
  read(path: string): string | undefined;
  list(folder: string): string[];
}

/** A `Plugin` as a reader gives it. What it leaves out is empty, so the plugin gets no permission by default. */
export type PluginFields = Pick<Plugin, 'id' | 'version' | 'runtime'> &
  Partial<Omit<Plugin, 'format' | 'formatLabel' | 'hostDeclaration' | 'permissions'>> & {
    permissions?: Partial<Permissions>;
  };

export function completePlugin(fields: PluginFields, { name, label, hostDeclaration }: ManifestFormat): Plugin {
  return {
    name: fields.id,
    description: '',
    requires: {},
    executables: [],
    checksums: {},
    tools: [],
    toolPolicy: { switchedOn: 'all' },
    commands: [],
    settings: { version: 1, fields: [], groups: [], migrations: [], requiredToRun: true },
    environment: { inherit: ['PATH', 'HOME', 'LANG'], fixed: {} },
    unserved: [],
    ...fields,
    format: name,
    formatLabel: label,
    hostDeclaration,
    permissions: {
      network: { hosts: [] },
      secrets: [],
      optionalSecrets: {},
      providers: [],
      desktop: false,
      askOwner: false,
      useModels: false,
      labels: [],
      ...fields.permissions,
    },
  };
}
