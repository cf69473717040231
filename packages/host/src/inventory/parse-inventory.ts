import { isJsonObject, PlugyardError } from '@plugyard/core';
import { parseCommentedJson } from '@plugyard/manifest-schema/commented-json';
import { Ajv, type ErrorObject } from 'ajv';
import { type Inventory, INVENTORY_VERSION } from './inventory.js';

const text = { type: 'string' };
const flag = { type: 'boolean' };
const list = (items: object): object => ({ type: 'array', items });
const map = (additionalProperties: object): object => ({ type: 'object', additionalProperties });
const object = (properties: object, ...required: string[]): object => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

const grant = object(
  { kind: { enum: ['host', 'public-host', 'read', 'write', 'host-network', 'sampling'] }, target: text },
  'kind',
  'target',
);
const instance = object(
  {
    id: text,
    disabled: flag,
    settings: map({ type: ['string', 'number', 'boolean'] }),
    secrets: list(text),
    bindings: map(list(text)),
    grants: list(grant),
    limits: map({ type: 'number' }),
    tools: map(object({ on: flag, allow: flag, timeoutSeconds: { type: 'integer', minimum: 1 } })),
    pins: map(object({ digest: text, readOnly: flag }, 'digest', 'readOnly')),
  },
  'id',
);
const source = object({ kind: text, ref: text, server: { type: 'object' } }, 'kind', 'ref');
const plugin = object(
  { id: text, version: text, hash: text, source, instances: list(instance), lock: text },
  'id',
  'version',
  'hash',
  'source',
  'instances',
);
const isInventory = new Ajv({ allowUnionTypes: true }).compile<Inventory>(
  object({ plugyard: { const: INVENTORY_VERSION }, plugins: list(plugin) }, 'plugyard', 'plugins'),
);

/** People keep such a file in a repository and edit it, so it may have comments. */
export function parseInventory(written: string): Inventory {
  const json = parseCommentedJson(written.replace(/^\uFEFF/, ''), 'The file');
  const version = isJsonObject(json) ? json.plugyard : undefined;
  if (typeof version !== 'number')
    throw invalid(
      'The file is not an export of Plugyard.',
      "A client's settings are imported, and a backup is restored.",
    );
  if (version > INVENTORY_VERSION) throw invalid('The file was written by a newer Plugyard.', 'Update this one.');
  if (!isInventory(json)) {
    const [{ instancePath, message = '', params }] = isInventory.errors as [ErrorObject];
    const unknown = 'additionalProperty' in params ? `, such as ${String(params.additionalProperty)}` : '';
    throw invalid(`In the file, ${instancePath || 'the top'} ${message}${unknown}.`, 'Correct it, or export it again.');
  }
  for (const { id, instances } of json.plugins) {
    const stray = instances.find((it) => it.id !== id && !it.id.startsWith(`${id}@`));
    if (stray)
      throw invalid(`In the file, ${stray.id} is listed as an instance of ${id}.`, `Call it ${id} or ${id}@NAME.`);
  }
  return json;
}

function invalid(message: string, hint: string): PlugyardError {
  return new PlugyardError('INPUT_INVALID', message, { hint: `Nothing was changed. ${hint}` });
}
