import { ERROR_CODES, type JsonObject, type Remedy } from '@plugyard/core';
import { z } from 'zod';

/** The shapes that get a name of their own in the OpenAPI document. */
export const NAMED = new Map<string, z.ZodType>();

function named<Shape extends z.ZodRawShape>(id: string, shape: Shape): z.ZodObject<Shape> {
  const schema = z.object(shape);
  NAMED.set(id, schema);
  return schema;
}

const text = z.string();
const texts = z.array(text);
const flag = z.boolean();
const count = z.int().nonnegative();
const time = z.iso.datetime();
const channelType = z.enum(['whatsapp', 'desktop']);

/** Its members were parsed from JSON, so they need no check. */
export const jsonObject = z.record(text, z.unknown()) as unknown as z.ZodType<JsonObject, JsonObject>;
export const settingValue = z.union([text, z.number(), flag]);
export const nothing = z.null();

const issue = named('FileIssue', {
  file: text,
  line: count.optional(),
  column: count.optional(),
  field: text.optional(),
  message: text,
  cure: text.optional(),
});
const remedy = z
  .record(text, z.unknown())
  .describe('The next step as data: an `action` and its arguments') as unknown as z.ZodType<Remedy>;
export const error = named('Error', {
  code: z.enum(ERROR_CODES),
  message: text,
  hint: text.optional(),
  remedy: remedy.optional(),
  issues: z.array(issue).optional(),
});
export const failure = named('Failure', { ok: z.literal(false), error });

export const asset = named('Asset', {
  id: text,
  name: text,
  mimeType: text,
  size: count,
  origin: text,
  createdBy: text.optional(),
  createdAt: time,
});

export const tool = named('Tool', {
  name: text,
  instance: text,
  localName: text,
  label: text.optional(),
  description: text,
  inputSchema: jsonObject,
  outputSchema: jsonObject.optional(),
  readOnly: flag,
  effects: z.enum(['none', 'paid', 'external', 'local-code']),
  node: z.object({ label: text.optional(), outputs: texts.optional() }).optional(),
});
export const toolStatus = named('ToolStatus', { ...tool.shape, switchedOn: flag, asksFirst: flag });
export const image = named('Image', { mimeType: text, data: text });
const masking = named('Masking', { settings: texts, message: text, remedy: remedy.optional() });
export const toolResult = z.union([
  named('ToolSuccess', {
    ok: z.literal(true),
    text,
    data: z.unknown().optional(),
    images: z.array(image).optional(),
    assets: z.array(asset).optional(),
    masked: masking.optional(),
  }),
  failure,
]);
export const command = named('Command', { name: text, qualifiedName: text, instance: text, description: text });
export const commandResult = z.object({ ok: flag, replies: texts, error: error.optional() });
export const callRecord = named('Call', {
  id: count,
  tool: text,
  instance: text.optional(),
  caller: text,
  status: z.enum(['waiting', 'running', 'succeeded', 'failed', 'denied']),
  startedAt: time,
  durationMs: z.number().optional().describe('Without the wait for an approval.'),
  waitedMs: z.number().optional(),
  answeredBy: text.optional(),
  alwaysAllowed: z.literal(true).optional(),
  input: z.unknown(),
  output: z.unknown().optional(),
  error: error.optional(),
});

export const field = named('Setting', {
  key: text,
  type: z.enum(['string', 'number', 'boolean', 'enum', 'secret']),
  format: z.enum(['phone', 'json']).optional(),
  label: text,
  help: text,
  group: text.optional(),
  required: flag,
  choices: z.array(z.object({ value: settingValue, label: text, shortLabel: text })),
  examples: texts,
  value: settingValue.optional(),
  display: text,
  source: z.enum(['owner', 'default', 'none']),
  applies: flag,
});
export const requirement = named('Requirement', {
  key: text,
  kind: z.enum(['provider', 'secret']),
  name: text,
  message: text,
});
export const saved = named('Saved', { said: text, missing: texts });
export const dialogStep = named('DialogStep', {
  said: texts,
  state: z.unknown().describe('Hand it back with the answer.'),
  view: z.union([
    z.object({
      type: z.literal('question'),
      field,
      actions: z.array(z.enum(['keep', 'skip', 'clear', 'back'])),
      problem: error.optional(),
    }),
    z.object({
      type: z.literal('menu'),
      title: text,
      help: text,
      group: text.optional(),
      groups: z.array(z.object({ id: text, label: text, help: text, ready: flag })),
      fields: z.array(field),
      requirements: z.array(requirement),
    }),
    z.object({ type: z.literal('done'), missing: z.array(field), requirements: z.array(requirement) }),
  ]),
});
export const secret = named('Secret', {
  instance: text,
  name: text,
  source: z.enum(['saved', 'dotenv', 'none']),
  masked: flag,
});
export const keyStatus = named('KeyStatus', {
  state: z.enum(['ready', 'none', 'unavailable']),
  place: z.enum(['file', 'keyring', 'environment']).optional(),
  fingerprint: text.optional(),
  error: error.optional(),
});
export const provider = named('Provider', {
  id: text,
  source: z.enum(['saved', 'environment', 'none']),
  baseUrl: text,
  isDefaultUrl: flag,
});

const identity = named('PluginIdentity', {
  id: text,
  name: text,
  version: text,
  description: text,
  format: z.enum(['mercury', 'mosael']),
  formatLabel: text,
  kind: z.enum(['module', 'script', 'mcp-stdio', 'mcp-http']),
  channel: channelType.optional(),
});
const origin = named('Origin', {
  kind: z.enum(['folder', 'built-in', 'archive', 'upload', 'url', 'github', 'catalog']),
  ref: text,
  verified: flag,
});
const permissions = z.array(named('Permission', { key: text, text, warning: z.literal(true).optional() }));
const enforcement = named('Enforcement', {
  by: z.enum(['jail', 'thread', 'remote', 'none']),
  summary: text,
  gaps: texts,
  jailProblem: z.object({ cause: text, cure: text }).optional(),
});
const grant = named('Grant', { kind: z.enum(['host', 'read', 'write', 'host-network']), target: text });
export const grants = z.array(grant);
export const summary = named('PluginSummary', {
  ...identity.shape,
  plugin: text,
  status: z.enum(['ready', 'starting', 'running', 'restarting', 'needs-setup', 'disabled', 'awaiting-consent']),
  detail: text.optional(),
  origin,
});
export const brokenFolder = named('BrokenFolder', {
  id: text,
  status: z.literal('broken'),
  detail: text,
  issues: z.array(issue).optional(),
});
export const outcome = named('Outcome', { ...summary.shape, problem: error.optional() });
export const info = named('PluginInfo', {
  ...summary.shape,
  author: text.optional(),
  license: text.optional(),
  homepage: text.optional(),
  unserved: texts,
  runs: text,
  remote: z.object({ onWorkers: flag, detail: text }).optional(),
  previousVersion: text.optional(),
  folders: z.object({ package: text, data: text }),
  permissions: z.object({ declared: permissions, granted: grants, enforced: enforcement }),
  refusals: z.array(
    z.object({ at: time, message: text, hint: text, grant: grant.optional(), remedy: remedy.optional() }),
  ),
  ports: z.array(z.object({ port: count, published: flag, problem: text.optional() })),
  settings: z.array(field),
  providers: z.array(provider),
  missing: z.array(requirement),
  tools: z.array(toolStatus),
  toolProblems: z.array(z.object({ tool: text, kind: text, message: text })),
  commands: z.array(command),
  missingCommands: texts,
});
export const preview = named('InstallPreview', {
  ticket: text,
  plugin: identity,
  origin,
  runs: text,
  permissions,
  tools: z.array(z.object({ name: text, readOnly: flag, asksFirst: flag })),
  otherTools: text.optional(),
  enforcement,
  needsUnconfined: flag,
  inheritsData: flag,
  replaces: z
    .object({
      version: text,
      changes: z.array(z.object({ area: text, kind: z.enum(['added', 'removed', 'changed']), text, widens: flag })),
      widens: flag,
    })
    .optional(),
  unserved: texts,
  warnings: z.array(issue),
});
export const scanReport = named('ScanReport', {
  folder: text,
  found: z.array(
    z.object({
      dir: text,
      status: z.enum(['installed', 'updated', 'awaiting-consent', 'broken']),
      plugin: identity.optional(),
      permissions: permissions.optional(),
      error: error.optional(),
    }),
  ),
});
export const searchResult = named('SearchResult', {
  found: z.array(
    z.object({ id: text, name: text, version: text, description: text, source: text, installed: text.optional() }),
  ),
  problems: z.array(z.object({ source: text, error })),
});
export const source = named('Source', { name: text, url: text, plugins: count });
export const logEntry = named('LogEntry', {
  at: time,
  level: z.enum(['debug', 'info', 'warn', 'error']),
  message: text,
});

export const pageOf = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; more: z.ZodBoolean }> => z.object({ items: z.array(item), more: flag });
export const installedPage = named('InstalledPage', {
  ...pageOf(z.union([summary, brokenFolder])).shape,
  counts: z.object({ on: count, attention: count, off: count }),
  folder: text,
  replaceable: texts,
});
export const readme = named('Readme', { text, isCut: flag, repository: text.optional() });
export const marketPage = named('MarketPage', {
  ...pageOf(searchResult.shape.found.element.extend({ isUpdate: flag })).shape,
  problems: searchResult.shape.problems,
});
const figures = { calls: count, failed: count, medianMs: z.number().optional(), p95Ms: z.number().optional() };
export const activity = named('Activity', {
  ...figures,
  bucketMs: count,
  buckets: z.array(z.object({ at: time, ...figures })),
});

export const workflow = named('Workflow', {
  file: text,
  name: text.optional(),
  inputs: jsonObject,
  nodes: z.array(
    z.object({
      id: text,
      line: count,
      tool: text,
      label: text,
      readOnly: flag,
      input: jsonObject,
      inputTypes: z.record(text, texts),
      outputs: texts.optional(),
      needs: texts,
    }),
  ),
});
export const workflowRun = named('WorkflowRun', {
  id: text,
  createdAt: time,
  workflow,
  inputs: jsonObject,
  status: z.enum(['running', 'succeeded', 'failed', 'cancelled']),
  nodes: z.array(
    z.object({
      id: text,
      status: z.enum(['running', 'interrupted', 'succeeded', 'failed']),
      outputs: jsonObject.optional(),
      masked: masking.optional(),
      durationMs: z.number().optional(),
      error: error.optional(),
    }),
  ),
});
export const runSummary = named('RunSummary', {
  id: text,
  name: text,
  createdAt: time,
  status: z.enum(['running', 'succeeded', 'failed', 'cancelled', 'interrupted']),
  nodes: count,
  finished: count,
});

export const token = named('Token', {
  id: text,
  name: text,
  isOwner: flag,
  readOnly: flag,
  plugins: texts.optional(),
  asksItself: flag,
  showsForms: flag.optional(),
  isWorker: flag.optional(),
  createdAt: time,
  expiresAt: time.optional(),
});
export const approval = named('Approval', {
  id: text,
  tool: text,
  description: text,
  input: jsonObject,
  caller: text.optional(),
  askedAt: time,
});
export const checkup = named('Checkup', {
  ok: flag,
  checks: z.array(
    z.object({
      name: text,
      status: z.enum(['ok', 'warning', 'failed']),
      detail: text,
      cure: text.optional(),
      remedy: remedy.optional(),
    }),
  ),
});

export const channelStatus = named('ChannelStatus', {
  state: z.enum(['starting', 'needs-pairing', 'pairing', 'connected', 'disconnected', 'logged-out', 'error']),
  detail: text.optional(),
  account: text.optional(),
  qr: text.optional().describe('The text to draw as a QR code.'),
  pairCode: text.optional(),
});
export const channel = named('Channel', {
  id: text,
  type: channelType,
  status: channelStatus,
  activity: z.object({ listening: flag, working: flag, muted: flag, speaking: flag }),
  drops: z.array(z.object({ reason: text, explanation: text, count, lastAt: count, lastSender: text.optional() })),
  unsent: count,
  warnings: texts,
});
