import type { ManifestFormat } from './format.js';
import { readMercury } from './mercury/read.js';
import { readMosael } from './mosael/read.js';
import { MANIFEST_FILES, REGISTRY_MANIFEST } from './names.js';
import { isAgentPlugin, readAgentPlugin } from './packaged/agent-plugin.js';
import { isBundle, readBundle } from './packaged/mcpb.js';
import { isRegistryServer, readRegistryServer } from './packaged/registry-server.js';
import { schemas } from './schemas.js';
import { SERVER_MANIFEST } from './server/description.js';
import { readServer } from './server/read.js';
import { isDependencyIssue } from './unknown-keys.js';

function generic(file: string): Pick<ManifestFormat, 'files' | 'genericFiles' | 'archive'> {
  return { files: [file], genericFiles: [file], archive: 'zip' };
}

const FORMATS: readonly ManifestFormat[] = [
  {
    name: 'mercury',
    label: 'Mercury',
    files: MANIFEST_FILES.mercury,
    recognises: (json) => 'manifestVersion' in json,
    read: readMercury,
    archive: 'tgz',
    listedIn: 'catalog',
    releaseAsset: 'mercury-plugin.tgz',
    hostDeclaration: '"permissions": { "network": ["{host}"] } in mercury-plugin.json',
    schema: schemas.mercury,
    idRule: '3 to 32 lower-case letters, digits and hyphens. It starts with a letter, and does not end with a hyphen',
    rules: {
      'versioned contract': ({ field }) => field === 'engines.pluginApi',
      'settings migrations': ({ field = '' }) => /^settings\.(migrations|version)\b/.test(field),
      'no plugin dependencies': isDependencyIssue,
    },
    hasMigrations: true,
  },
  {
    name: 'mosael',
    label: 'Mosael',
    files: MANIFEST_FILES.mosael,
    genericFiles: ['plugin.json'],
    read: readMosael,
    archive: 'zip',
    hostDeclaration: '"permissions": ["network:{host}"] in mosael.plugin.json, which opens every public host',
    schema: schemas.mosael,
    idRule: 'up to 160 letters, digits, dots, hyphens and underscores, as in dev.yourname.my-plugin',
    needsReadme: true,
  },
  { name: 'mcp-server', label: 'MCP server', files: [SERVER_MANIFEST], read: readServer, archive: 'zip' },
  { name: 'mcpb', label: 'MCP Bundle', ...generic('manifest.json'), recognises: isBundle, read: readBundle },
  {
    name: 'agent-plugin',
    label: 'Agent Plugin',
    ...generic('plugin.json'),
    recognises: isAgentPlugin,
    read: readAgentPlugin,
  },
  {
    name: 'server-json',
    label: 'MCP Registry',
    ...generic(REGISTRY_MANIFEST),
    recognises: isRegistryServer,
    read: readRegistryServer,
  },
];

export interface FormatOptions {
  /** More formats to read, after the built-in ones. */
  formats?: readonly ManifestFormat[];
}

/** The built-in formats, then those of `options`. */
export function listFormats({ formats = [] }: FormatOptions = {}): ManifestFormat[] {
  return [...FORMATS, ...formats];
}
