import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import {
  type ApprovalDecision,
  type Asset,
  type Json,
  type JsonObject,
  PlugyardError,
  type ToolResult,
} from '@plugyard/core';
import type { GrantRequest } from '@plugyard/host';
import type { FetchFixture } from '../rig/fetch-fixtures.js';
import type { TestPlugin } from '../test-plugin.js';
import { CHAT_STEPS } from './chat-steps.js';
import { DURATION, FIXTURES, GRANTS, LIST, MAP, TEXT, TEXT_MAP, TRUE, toMilliseconds } from './fields.js';
import { mapGrantedPaths } from './grants.js';

export interface StepContext {
  plugin: TestPlugin;
  /** Resolves a path that the scenario's file gives. */
  pathOf: (path: string) => string;
}

/** A kind of step. To add one, add it to `STEPS`: reading, checking and reporting follow from that. */
export interface StepKind<Step = never> {
  /** The JSON Schemas of the step's keys, of which the first names the kind. `expect` is implied. */
  fields: JsonObject;
  /** Resolves with what `expect` is compared with, plus `ok: true`. A rejection is `{ ok: false, error }`. */
  run(step: Step, context: StepContext): Promise<object | void>;
  /** What the step expects without saying so. */
  implies?(step: Step): JsonObject;
}

const MAX_ASSET_TEXT_BYTES = 100_000;

interface CallStep {
  call: string;
  input?: JsonObject;
  files?: Record<string, string>;
  approve?: ApprovalDecision;
}

const kind = <Step>(definition: StepKind<Step>): StepKind => definition;

export const STEPS: Record<string, StepKind> = {
  call: kind<CallStep>({
    fields: {
      call: TEXT,
      input: MAP,
      files: TEXT_MAP,
      approve: { enum: ['once', 'always', 'deny'], description: 'once, always or deny' },
    },
    async run({ call, input: given, files = {}, approve }, { plugin, pathOf }) {
      const added = await Promise.all(
        Object.entries(files).map(async ([key, path]) => [key, (await plugin.host.assets.add(pathOf(path))).id]),
      );
      const input = { ...given, ...Object.fromEntries(added) };
      return readable(await (approve ? plugin.callAsAgent(call, input, approve) : plugin.call(call, input)), plugin);
    },
  }),
  command: kind<{ command: string }>({
    fields: { command: TEXT },
    run: ({ command }, { plugin }) => plugin.command(command),
  }),
  tools: kind<{ tools: string[] }>({
    fields: { tools: { ...LIST, items: TEXT } },
    async run({ tools }, { plugin }) {
      const names = (await plugin.host.tools.overview(plugin.id)).map(({ localName }) => localName);
      if (names.length === 0) throw new PlugyardError('NOT_FOUND', 'The plugin offers no tools. Is it set up?');
      const missing = tools.filter((name) => !names.includes(name));
      return { names, missing };
    },
    implies: () => ({ missing: [] }),
  }),
  set: kind<{ set: Record<string, string> }>({
    fields: { set: TEXT_MAP },
    run: ({ set }, { plugin }) => plugin.set(set).then(() => stateOf(plugin)),
  }),
  grant: kind<{ grant: GrantRequest }>({
    fields: { grant: GRANTS },
    run: ({ grant }, { plugin, pathOf }) => plugin.grant(mapGrantedPaths(grant, pathOf)),
  }),
  update: kind({
    fields: { update: TRUE },
    run: (_, { plugin }) => plugin.update().then(() => stateOf(plugin)),
  }),
  rollback: kind({
    fields: { rollback: TRUE },
    run: (_, { plugin }) => plugin.host.plugins.rollback(plugin.id).then(() => stateOf(plugin)),
  }),
  restart: kind({
    fields: { restart: TRUE },
    run: (_, { plugin }) => plugin.restart().then(() => stateOf(plugin)),
  }),
  crash: kind({
    fields: { crash: TRUE },
    run: async (_, { plugin }) => ({ status: await plugin.crash() }),
    implies: () => ({ status: 'running' }),
  }),
  wait: kind<{ wait: string }>({
    fields: { wait: DURATION },
    async run({ wait }, { plugin }) {
      const earlier = plugin.logs.length;
      await plugin.wait(toMilliseconds(wait));
      return { errors: plugin.logs.slice(earlier).flatMap(({ level, message }) => (level === 'error' ? message : [])) };
    },
    implies: () => ({ errors: [] }),
  }),
  fetch: kind<{ fetch: FetchFixture[] }>({
    fields: { fetch: FIXTURES },
    run: async ({ fetch }, { plugin, pathOf }) => plugin.answerFetch(...withPaths(fetch, pathOf)),
  }),
  answer: kind<{ answer: string | null }>({
    fields: { answer: { type: ['string', 'null'], description: 'text, or null to decline' } },
    run: async ({ answer }, { plugin }) => plugin.answerQuestion(answer),
  }),
  requests: kind<{ requests: Json }>({
    fields: { requests: { type: ['array', 'object'], description: 'a list, or $contains' } },
    run: async (_, { plugin }) => ({ requests: plugin.requests.map(({ isUnanswered: _flag, ...request }) => request) }),
    implies: ({ requests }) => ({ requests }),
  }),
  logged: kind<{ logged: string }>({
    fields: { logged: TEXT },
    run: async (_, { plugin }) => ({ log: plugin.logs.map(({ message }) => message).join('\n') }),
    implies: ({ logged }) => ({ log: { $contains: logged } }),
  }),
  ...CHAT_STEPS,
};

export function withPaths(fixtures: FetchFixture[], pathOf: StepContext['pathOf']): FetchFixture[] {
  return fixtures.map((fixture) => (fixture.file === undefined ? fixture : { ...fixture, file: pathOf(fixture.file) }));
}

async function stateOf({ host, id }: TestPlugin): Promise<object> {
  const { version, status, settings } = await host.plugins.info(id);
  const values = settings.map(({ key, type, value, display }) => [key, type === 'secret' ? display : value]);
  return { version, status, settings: Object.fromEntries(values) };
}

/** An image's bytes would flood a diff, and a small text file's are what a test wants to see. */
async function readable(result: ToolResult, { host }: TestPlugin): Promise<object> {
  if (!result.ok) return result;
  const withText = async (asset: Asset): Promise<object> => {
    const bytes = asset.size <= MAX_ASSET_TEXT_BYTES && (await buffer(await host.assets.read(asset.id)));
    return bytes && isUtf8(bytes) ? { ...asset, text: bytes.toString() } : asset;
  };
  return {
    ...result,
    images: result.images?.map(({ mimeType, data }) => ({ mimeType, size: Buffer.byteLength(data, 'base64') })),
    assets: result.assets && (await Promise.all(result.assets.map(withText))),
  };
}
