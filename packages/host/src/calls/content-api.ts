import {
  type Caller,
  type Content,
  type ContentBlock,
  copyJson,
  type InstanceContent,
  type ResourceContents,
  type WatchResource,
} from '@plugyard/core';
import type { Instance } from '../instances/instance.js';
import type { Listing } from '../lifecycle/listing.js';
import type { ResourceWatches } from '../lifecycle/resource-watches.js';
import { type ContentDeps, isInUse, mayReadContent, requestContent } from './content-requests.js';
import { mapKeeping, maskAround, maskBlock, maskContents } from './mask-content.js';
import { mayUse } from './resolve-tool.js';

const AGENT: Caller = { role: 'agent' };

export function contentApi(deps: ContentDeps & { listing: Listing }): Content {
  const { registry, catalog, listing } = deps;

  async function contentOf(instance: Instance, caller: Caller): Promise<InstanceContent[]> {
    if (!mayUse(caller, instance)) return [];
    const content = (await listing.read(instance))?.offer.content;
    if (!content || !isInUse(caller, instance, catalog)) return [];
    return [{ instance: instance.id, prefix: instance.prefix, ...copyJson(content) }];
  }

  return {
    list: async (caller = AGENT) => (await Promise.all(registry.all().map((one) => contentOf(one, caller)))).flat(),
    getPrompt: (instance, name, args = {}, caller = AGENT) =>
      requestContent(deps, {
        instance,
        method: 'prompts/get',
        input: { name, arguments: args },
        caller,
        send: (server, options) => server.getPrompt(name, args, options),
        mask: (result, masker) =>
          maskAround(result, 'messages', masker, (messages) =>
            messages.map(({ role, content }) => ({ role, content: maskBlock(content, masker) })),
          ),
        summarise: ({ messages }) => messages.map(({ content }) => summariseBlock(content)).join('\n'),
      }),
    readResource: (instance, uri, caller = AGENT) =>
      requestContent(deps, {
        instance,
        method: 'resources/read',
        input: { uri },
        caller,
        send: (server, options) => server.readResource(uri, options),
        mask: (result, masker) =>
          maskAround(result, 'contents', masker, (all) => mapKeeping(all, (one) => maskContents(one, masker))),
        summarise: ({ contents }) => contents.map(summariseContents).join('\n'),
      }),
    complete: (instance, request, caller = AGENT) =>
      requestContent(deps, {
        instance,
        method: 'completion/complete',
        input: { ref: request.ref, argument: request.argument },
        caller,
        send: (server, options) => server.complete(request, options),
        mask: (result, masker) => masker.json(result),
        summarise: ({ values }) => values.join('\n'),
      }),
  };
}

export function resourceWatcher(deps: ContentDeps & { resourceWatches: ResourceWatches }): WatchResource {
  return (instance, uri, onUpdate, caller) =>
    requestContent(deps, {
      instance,
      method: 'resources/subscribe',
      input: { uri },
      caller,
      send: (_server, _options, run) =>
        deps.resourceWatches.add(run, uri, caller.signal, (changed) => {
          const current = deps.registry.find(instance);
          if (current && mayReadContent(caller, current, deps.catalog)) onUpdate(changed);
        }),
      mask: () => {},
      summarise: () => 'Subscribed.',
    });
}

function summariseBlock(block: ContentBlock): string {
  if (block.type === 'resource') return summariseContents(block.resource);
  return block.type === 'text' ? block.text : `[${block.type}]`;
}

function summariseContents({ uri, text }: ResourceContents): string {
  return text ?? `[${uri}]`;
}
