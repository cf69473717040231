// Runs after tsc, and writes the two modules that derive from the API's contract.
import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { OPERATIONS } from '../dist/api/contract.js';
import { schemasOfMembers } from './json-schemas.mjs';

const { members: results, named } = schemasOfMembers('src/api/contract.ts', 'Results');

writeModule('dist/http/result-schemas.js', 'RESULT_SCHEMAS', {
  ...named,
  ...Object.fromEntries(OPERATIONS.map(({ name }) => [`${name}.result`, results[name] ?? { type: 'null' }])),
});
writeModule('dist/client/signatures.js', 'SIGNATURES', Object.fromEntries(OPERATIONS.map(signatureOf)));

function signatureOf({ name, params, args, events }) {
  const properties = Object.entries(z.toJSONSchema(params, { io: 'input' }).properties);
  const options = properties.map(([param]) => param).filter((param) => !args?.flat().includes(param));
  const formats = Object.fromEntries(properties.map(([param, { format }]) => [param, format]));
  return [name, { args, options, events, formats, returnsVoid: !results[name] }];
}

function writeModule(file, name, value) {
  writeFileSync(file, `export const ${name} = ${JSON.stringify(value)};\n`);
}
