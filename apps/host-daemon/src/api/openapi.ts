import { z } from 'zod';
import type { Operation } from './operation.js';
import { OPERATIONS, pathOf } from './operations.js';
import { NAMED } from './shapes.js';

const schemaRef = (id: string): { $ref: string } => ({ $ref: `#/components/schemas/${id}` });
const json = (description: string, id: string): object => ({
  description,
  content: { 'application/json': { schema: schemaRef(id) } },
});
const BYTES = { content: { 'application/octet-stream': {} } };
const FAILED = { default: json('It was refused, or it failed.', 'Failure') };

const DESCRIPTION = `With "Accept: application/x-ndjson", an operation answers with lines of JSON: {"event": …} for each
piece of progress, and last {"result": …} or {"error": …}. Closing the connection cancels it.`;

/** Made from the schemas that check the requests. */
export function openApiDocument(version: string): object {
  const operations = Object.entries<Operation>(OPERATIONS);
  return {
    openapi: '3.1.0',
    info: { title: 'Plugyard', version, description: DESCRIPTION },
    security: [{ token: [] }],
    paths: {
      ...Object.fromEntries(operations.map(([name, operation]) => [pathOf(name), { post: describe(name, operation) }])),
      ...STREAMS,
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: componentSchemas(operations),
    },
  };
}

function describe(name: string, { summary, forClients }: Operation): object {
  return {
    operationId: name,
    tags: name.split('.', 1),
    summary,
    description: forClients ? 'Any token may use it.' : "It needs the owner's token.",
    requestBody: json('The parameters.', `${name}.params`),
    responses: { 200: json('Done.', `${name}.result`), ...FAILED },
  };
}

function componentSchemas(operations: [string, Operation][]): object {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of NAMED) registry.add(schema, { id });
  const aliases: Record<string, object> = {};
  for (const [name, { params, result }] of operations) {
    registry.add(params, { id: `${name}.params` });
    const known = registry.get(result);
    if (known) aliases[`${name}.result`] = schemaRef(known.id);
    else registry.add(result, { id: `${name}.result` });
  }
  const { schemas } = z.toJSONSchema(registry, { io: 'input', uri: (id) => schemaRef(id).$ref });
  const plain = Object.entries(schemas).map(([id, { $schema: _dialect, $id: _id, ...schema }]) => [id, schema]);
  return { ...Object.fromEntries(plain), ...aliases };
}

const parameter = (place: string, name: string, required = true): object => ({
  in: place,
  name,
  required,
  schema: { type: 'string' },
});

const STREAMS = {
  '/api/events': {
    get: {
      operationId: 'events',
      summary: 'Follow status changes, calls, progress, logs and approvals, as server-sent events',
      parameters: [{ ...parameter('query', 'types', false), description: 'Only these types, separated by commas.' }],
      responses: {
        200: { description: 'Each event is one JSON object with a "type".', content: { 'text/event-stream': {} } },
        ...FAILED,
      },
    },
  },
  '/api/assets': {
    post: {
      operationId: 'assets.upload',
      tags: ['assets'],
      summary: 'Stream a file into the library',
      parameters: [parameter('query', 'name')],
      requestBody: BYTES,
      responses: { 200: json('Done.', 'Asset'), ...FAILED },
    },
  },
  '/api/plugins/upload': {
    post: {
      operationId: 'plugins.upload',
      tags: ['plugins'],
      summary: 'Preview the plugin in an archive that comes as a stream',
      parameters: [parameter('query', 'name'), parameter('query', 'locale', false)],
      requestBody: BYTES,
      responses: { 200: json('Done.', 'InstallPreview'), ...FAILED },
    },
  },
  '/api/assets/{id}/link': {
    post: {
      operationId: 'assets.link',
      tags: ['assets'],
      summary: 'Make a path that reads this one asset without a token, for an hour',
      parameters: [parameter('path', 'id')],
      responses: { 200: { description: 'An object with the "path".', content: { 'application/json': {} } }, ...FAILED },
    },
  },
  '/api/assets/{id}/content': {
    get: {
      operationId: 'assets.download',
      tags: ['assets'],
      summary: "Download an asset's bytes, or one range of them",
      parameters: [parameter('path', 'id'), parameter('header', 'Range', false)],
      responses: {
        200: { description: 'All of it.', ...BYTES },
        206: { description: 'The range.', ...BYTES },
        ...FAILED,
      },
    },
  },
};
