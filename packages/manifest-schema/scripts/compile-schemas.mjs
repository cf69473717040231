// Turns the published schemas into plain functions, so that nothing loads or runs ajv when a manifest is read.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import * as packaged from './packaged-schemas.mjs';

const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  messages: false,
  allowUnionTypes: true,
  keywords: ['patternErrorMessage'],
  code: { source: true, esm: true },
});
const mercury = JSON.parse(readFileSync('schemas/mercury-plugin.schema.json', 'utf8'));
const mosael = JSON.parse(readFileSync('schemas/mosael.plugin.schema.json', 'utf8'));
ajv.addSchema(mercury, 'mercury').addSchema(mosael, 'mosael');
ajv.addSchema(JSON.parse(readFileSync('schemas/plugyard-server.schema.json', 'utf8')), 'server');
for (const [name, schema] of Object.entries(packaged)) ajv.addSchema(schema, name);

// Even in a module, ajv would `require` its helper for counting characters.
const validators = standaloneCode(ajv, {
  validateMercury: 'mercury',
  validateMosael: 'mosael',
  validateServer: 'server',
  validateMcpb: 'mcpb',
  validateAgentPlugin: 'agentPlugin',
  validateAgentPluginServer: 'agentPluginServer',
  validateRegistryServer: 'registryServer',
}).replaceAll('require("ajv/dist/runtime/ucs2length").default', '(text) => [...text].length');
if (validators.includes('require(')) throw new Error('A schema uses a keyword that needs ajv at run time.');

mkdirSync('dist', { recursive: true });
writeFileSync('dist/validators.js', validators);
writeFileSync('dist/schemas.js', `export const schemas = ${JSON.stringify({ mercury, mosael })};\n`);
