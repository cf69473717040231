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
const FAILED = json('It was refused, or it failed.', 'ToolFailure');

/** OpenAPI's operation object, without what `pathItem` adds to every one. */
type Route = { operationId: string; responses: object; [field: string]: unknown };

const DESCRIPTION = `With "Accept: application/x-ndjson", an operation answers with lines of JSON: {"event": …} for each
piece of progress, and last {"result": …} or {"error": …}. Closing the connection cancels it, unless the owner
has made it a job, with the header "Plugyard-Job: KEY".`;

/** Built from the schemas that validate the requests, and from the types of the results. */
export function openApiDocument(version: string): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Plugyard', version, description: DESCRIPTION },
    security: [{ token: [] }],
    paths: Object.fromEntries([...OPERATIONS.map(describe), ...Object.entries(ROUTES)].map(pathItem)),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { ...RESULT_SCHEMAS, ...Object.fromEntries(OPERATIONS.map(paramsSchema)) },
    },
  };
}

function pathItem([line, { operationId, responses, ...route }]: [string, Route]): [string, object] {
  const [method = '', path = ''] = line.split(' ');
  const tags = operationId.split('.', 1);
  return [path, { [method]: { operationId, tags, ...route, responses: { ...responses, default: FAILED } } }];
}

function describe({ name, summary, forClients }: Operation): [string, Route] {
  const route = {
    operationId: name,
    summary,
    description: forClients ? 'Any token may use it.' : "It needs the owner's token.",
    requestBody: json('The parameters.', `${name}.params`),
    responses: { 200: json('Done.', `${name}.result`) },
  };
  return [`post ${routeOf(name)}`, route];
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

const anyJson = (description: string): object => ({ description, content: { 'application/json': {} } });
const LINKED = anyJson('An object with the "path".');

/** The routes that are no operations. */
const ROUTES: Record<string, Route> = {
  'get /api/events': {
    operationId: 'events',
    tags: undefined,
    summary: 'Follow status changes, calls, progress, logs and approvals, as server-sent events',
    parameters: [{ ...parameter('query', 'types', false), description: 'Only these types, separated by commas.' }],
    responses: {
      200: { description: 'Each event is one JSON object with a "type".', content: { 'text/event-stream': {} } },
    },
  },
  'get /api/jobs/{key}': {
    operationId: 'jobs.follow',
    summary: 'Wait for a job, and get the answer of its operation',
    parameters: [parameter('path', 'key')],
    responses: { 200: anyJson("The operation's result.") },
  },
  'post /api/jobs/{key}/cancel': {
    operationId: 'jobs.cancel',
    summary: "Ask a job to stop. The job's own answer tells whether it did",
    parameters: [parameter('path', 'key')],
    responses: { 200: anyJson('It was asked.') },
  },
  'post /api/assets': {
    operationId: 'assets.upload',
    summary: 'Stream a file into the library',
    parameters: [parameter('query', 'name'), parameter('query', 'createdBy', false)],
    requestBody: BYTES,
    responses: { 200: json('Done.', 'Asset') },
  },
  'post /api/plugins/upload': {
    operationId: 'plugins.upload',
    summary: 'Preview the plugin in an archive that comes as a stream',
    parameters: [parameter('query', 'name'), parameter('query', 'locale', false)],
    requestBody: BYTES,
    responses: { 200: json('Done.', 'InstallPreview') },
  },
  'get /api/backups/content': {
    operationId: 'backups.download',
    summary: 'Download a backup of the whole home',
    responses: { 200: { description: 'A gzipped tar.', ...BYTES } },
  },
  'post /api/backups/link': {
    operationId: 'backups.link',
    summary: 'Make a path that downloads one backup without a token, within a minute',
    responses: { 200: LINKED },
  },
  'post /api/assets/{id}/link': {
    operationId: 'assets.link',
    summary: 'Make a path that reads this one asset without a token, for an hour',
    parameters: [parameter('path', 'id')],
    responses: { 200: LINKED },
  },
  'get /api/assets/{id}/content': {
    operationId: 'assets.download',
    summary: "Download an asset's bytes, or one range of them",
    parameters: [parameter('path', 'id'), parameter('header', 'Range', false)],
    responses: { 200: { description: 'All of it.', ...BYTES }, 206: { description: 'The range.', ...BYTES } },
  },
};
