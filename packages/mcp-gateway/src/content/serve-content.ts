import {
  type GetPromptResult,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  type ListResourcesResult,
  ProtocolError,
  type ReadResourceResult,
  ResourceNotFoundError,
  type Server,
} from '@modelcontextprotocol/server';
import { ASSET_URI_PREFIX, type Caller, type CompletionRequest, PlugyardError, quote } from '@plugyard/core';
import { acceptableBlock } from '../acceptable.js';
import { invalidCursor } from '../json-rpc.js';
import type { Names } from '../names.js';
import type { GatewayHost, WithRemedy } from '../options.js';
import type { Requests } from '../requests/requests.js';
import { contextOf, type Peer, requestOf } from '../requests/sdk-request.js';
import { ASSET_TEMPLATE, listAssets, readAsset } from './assets.js';
import type { ContentView } from './content-view.js';

const PAGE_SIZE = 1000;
const SERVERS_CURSOR = /^servers:(\d+)$/;

export interface ContentDeps {
  host: GatewayHost;
  caller: Caller;
  names: Names;
  contentView: ContentView;
  requests: Requests;
  withRemedy: WithRemedy;
}

export function servePrompts(server: Server, peer: Peer, deps: ContentDeps): void {
  const { host, names, contentView, requests } = deps;
  const { content } = host;
  if (!content) return;

  async function findPrompt(shown: string): Promise<{ instance: string; name: string }> {
    const found = await contentView.findPrompt(shown);
    if (found) return found;
    throw new ProtocolError(INVALID_PARAMS, `There is no prompt ${quote(shown)}.`);
  }

  server.setRequestHandler('prompts/list', async ({ params }) => {
    if (params?.cursor !== undefined) throw invalidCursor();
    return { prompts: (await contentView.list()).prompts };
  });
  server.setRequestHandler('prompts/get', ({ params }, sdkContext) => {
    const context = contextOf(server, sdkContext, peer);
    return requests.serve(
      'prompts/get',
      requestOf(params.name, params.arguments, sdkContext),
      context,
      async (caller) => {
        const { instance, name } = await findPrompt(params.name);
        const result = await content.getPrompt(instance, name, params.arguments, caller).catch(rethrow(deps));
        const messages = result.messages.map(({ role, content: block }) => ({
          role,
          content: acceptableBlock(names.block(instance, block), context.revision),
        }));
        return { ...result, messages } as GetPromptResult;
      },
    );
  });
  server.setRequestHandler('completion/complete', async ({ params: { ref, argument, context: known } }, sdkContext) => {
    const context = contextOf(server, sdkContext, peer);
    const isOurs = ref.type === 'ref/resource' && ref.uri.startsWith(ASSET_URI_PREFIX);
    const found = ref.type === 'ref/prompt' ? await findPrompt(ref.name) : await contentView.findResource(ref.uri);
    if (isOurs || !found) return { completion: { values: [] } };
    const { instance, ...own } = found;
    const request = { ref: { type: ref.type, ...own }, argument, context: known } as CompletionRequest;
    const caller = { ...requests.callerFor(context), signal: context.signal };
    return { completion: { ...(await content.complete(instance, request, caller).catch(rethrow(deps))) } };
  });
}

export function serveResources(server: Server, peer: Peer, deps: ContentDeps): void {
  const { host, contentView, requests } = deps;
  server.setRequestHandler('resources/list', ({ params }) => listResources(params?.cursor, deps));
  server.setRequestHandler('resources/templates/list', async ({ params }) => {
    if (params?.cursor !== undefined) throw invalidCursor();
    const { offers, templates } = await contentView.list();
    return { resourceTemplates: listsAssets(offers.length, deps) ? [...templates, ASSET_TEMPLATE] : templates };
  });
  server.setRequestHandler('resources/read', ({ params: { uri } }, sdkContext) => {
    if (host.assets && uri.startsWith(ASSET_URI_PREFIX))
      return readAsset(host.assets, deps.caller, uri, deps.withRemedy);
    const [request, context] = [requestOf(uri, undefined, sdkContext), contextOf(server, sdkContext, peer)];
    return requests.serve('resources/read', request, context, (caller) => readResource(uri, caller, deps));
  });
  const { connection } = peer;
  if (!connection || !host.watchResource) return;
  server.setRequestHandler('resources/subscribe', async ({ params: { uri } }, sdkContext) => {
    await connection.subscribe(uri, contextOf(server, sdkContext, peer)).catch(rethrow(deps, uri));
    return {};
  });
  server.setRequestHandler('resources/unsubscribe', ({ params: { uri } }) => {
    connection.unsubscribe(uri);
    return {};
  });
}

/** The servers' resources come first, and then the assets, whose cursor is an asset's id. */
async function listResources(cursor: string | undefined, deps: ContentDeps): Promise<ListResourcesResult> {
  const { assets } = deps.host;
  const start = cursor === undefined ? 0 : Number(SERVERS_CURSOR.exec(cursor)?.[1]);
  if (Number.isNaN(start)) {
    if (!assets) throw invalidCursor();
    return listAssets(assets, deps.caller, cursor);
  }
  // Only the first page reads the list anew, or the work would grow with the square of its length.
  const { offers, resources } = await (cursor === undefined ? deps.contentView.list() : deps.contentView.latest());
  const end = start + PAGE_SIZE;
  const page = resources.slice(start, end);
  if (end < resources.length) return { resources: page, nextCursor: `servers:${end}` };
  if (!assets || !listsAssets(offers.length, deps)) return { resources: page };
  const library = await listAssets(assets, deps.caller, undefined);
  return { ...library, resources: [...page, ...library.resources] };
}

/** A server that is served alone lists only what it has itself. */
function listsAssets(offerCount: number, { host, names }: ContentDeps): boolean {
  return host.assets !== undefined && (names.only === undefined || offerCount === 0);
}

async function readResource(shown: string, caller: Caller, deps: ContentDeps): Promise<ReadResourceResult> {
  const { host, names, contentView } = deps;
  const own = await contentView.findResource(shown);
  if (!own || !host.content) throw new ResourceNotFoundError(shown);
  const result = await host.content.readResource(own.instance, own.uri, caller).catch(rethrow(deps, shown));
  const contents = result.contents.map((part) => ({
    ...part,
    uri: part.uri === own.uri ? shown : names.uri(own.instance, part.uri),
  }));
  return { ...result, contents } as ReadResourceResult;
}

/** Turns the host's error into the protocol's, with its hint. */
function rethrow({ withRemedy }: ContentDeps, uri?: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof PlugyardError)) throw error;
    const message = `${error.message} ${withRemedy(error.hint, error.remedy)}`.trim();
    if (error.code === 'NOT_FOUND' && uri !== undefined) throw new ResourceNotFoundError(uri, message);
    throw new ProtocolError(
      ['NOT_FOUND', 'INPUT_INVALID'].includes(error.code) ? INVALID_PARAMS : INTERNAL_ERROR,
      message,
    );
  };
}
