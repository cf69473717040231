import { z } from 'zod';
import { OPERATIONS } from '../api/contract.js';
import { routeOf } from '../api/names.js';
import type { Operation } from '../api/operation.js';
import { RESULT_SCHEMAS } from './result-schemas.js';

const json = (description: string, id: string): object => ({
  description,
  content: { 'application/json': { schema: { $ref: `#/components/schemas/${id}` } } },
});
const BYTES = { content: { 'application/octet-stream': {} } };
const FAILED = { default: json('It was refused, or it failed.', 'ToolFailure') };

const DESCRIPTION = `With "Accept: application/x-ndjson", an operation answers with lines of JSON: {"event": …} for each
piece of progress, and last {"result": …} or {"error": …}. Closing the connection cancels it, unless the owner
has made it a job, with the header "Plugyard-Job: KEY".`;

/** Built from the schemas that validate the requests, and from the types of the results. */
export function openApiDocument(version: string): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Plugyard', version, description: DESCRIPTION },
    security: [{ token: [] }],
    paths: {
      ...Object.fromEntries(OPERATIONS.map((operation) => [routeOf(operation.name), { post: describe(operation) }])),
      ...STREAMS,
    },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { ...RESULT_SCHEMAS, ...Object.fromEntries(OPERATIONS.map(paramsSchema)) },
    },
  };
}

function describe({ name, summary, forClients }: Operation): object {
  return {
    operationId: name,
    tags: name.split('.', 1),
    summary,
    description: forClients ? 'Any token may use it.' : "It needs the owner's token.",
    requestBody: json('The parameters.', `${name}.params`),
    responses: { 200: json('Done.', `${name}.result`), ...FAILED },
  };
}

function paramsSchema({ name, params }: Operation): [string, object] {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(params, { io: 'input' });
  return [`${name}.params`, schema];
}

const parameter = (place: string, name: string, required = true): object => ({
  in: place,
  name,
  required,
  schema: { type: 'string' },
});

const LINKED = { 200: { description: 'An object with the "path".', content: { 'application/json': {} } }, ...FAILED };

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
  '/api/jobs/{key}': {
    get: {
      operationId: 'jobs.follow',
      tags: ['jobs'],
      summary: 'Wait for a job, and get the answer of its operation',
      parameters: [parameter('path', 'key')],
      responses: { 200: { description: "The operation's result.", content: { 'application/json': {} } }, ...FAILED },
    },
  },
  '/api/jobs/{key}/cancel': {
    post: {
      operationId: 'jobs.cancel',
      tags: ['jobs'],
      summary: "Ask a job to stop. The job's own answer tells whether it did",
      parameters: [parameter('path', 'key')],
      responses: { 200: { description: 'It was asked.', content: { 'application/json': {} } }, ...FAILED },
    },
  },
  '/api/assets': {
    post: {
      operationId: 'assets.upload',
      tags: ['assets'],
      summary: 'Stream a file into the library',
      parameters: [parameter('query', 'name'), parameter('query', 'createdBy', false)],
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
  '/api/backups/content': {
    get: {
      operationId: 'backups.download',
      tags: ['backups'],
      summary: 'Download a backup of the whole home',
      responses: { 200: { description: 'A gzipped tar.', ...BYTES }, ...FAILED },
    },
  },
  '/api/backups/link': {
    post: {
      operationId: 'backups.link',
      tags: ['backups'],
      summary: 'Make a path that downloads one backup without a token, within a minute',
      responses: LINKED,
    },
  },
  '/api/assets/{id}/link': {
    post: {
      operationId: 'assets.link',
      tags: ['assets'],
      summary: 'Make a path that reads this one asset without a token, for an hour',
      parameters: [parameter('path', 'id')],
      responses: LINKED,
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
