import { isJsonObject, PlugyardError } from '@plugyard/core';
import { parseCommentedJson } from '@plugyard/manifest-schema/commented-json';
import { flag, list, map, number, object, text } from '@plugyard/manifest-schema/schema-builders';
import { Ajv, type ErrorObject } from 'ajv';
import { type Inventory, INVENTORY_VERSION } from './inventory.js';

/** A member that is not listed is probably a typo, and is refused. */
const closed: typeof object = (...shape) => ({ ...object(...shape), additionalProperties: false });

const grant = closed(
  { kind: { enum: ['host', 'public-host', 'read', 'write', 'host-network', 'sampling'] }, target: text },
  'kind',
  'target',
);
const instance = closed(
  {
    id: text,
    disabled: flag,
    settings: map({ type: ['string', 'number', 'boolean'] }),
    secrets: list(text),
    bindings: map(list(text)),
    grants: list(grant),
    limits: map(number),
    tools: map(closed({ on: flag, allow: flag, timeoutSeconds: { type: 'integer', minimum: 1 } })),
    pins: map(closed({ digest: text, readOnly: flag }, 'digest', 'readOnly')),
  },
  'id',
);
const source = closed({ kind: text, ref: text, server: { type: 'object' } }, 'kind', 'ref');
const plugin = closed(
  { id: text, version: text, hash: text, source, instances: list(instance), lock: text },
  'id',
  'version',
  'hash',
  'source',
  'instances',
);
const isInventory = new Ajv({ allowUnionTypes: true }).compile<Inventory>(
  closed({ plugyard: { const: INVENTORY_VERSION }, plugins: list(plugin) }, 'plugyard', 'plugins'),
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
