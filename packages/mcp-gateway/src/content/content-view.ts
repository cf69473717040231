import { isSpecType, type Prompt, type Resource, type ResourceTemplateType } from '@modelcontextprotocol/server';
import type { Caller, Content, Described, InstanceContent } from '@plugyard/core';
import { acceptable } from '../acceptable.js';
import type { Names, OwnAddress } from '../names.js';
import type { ResolvedOptions } from '../options.js';
import { type ListName, Snapshot } from '../snapshot.js';

export interface ShownContent {
  /** As the host has them. */
  offers: InstanceContent[];
  prompts: Prompt[];
  resources: Resource[];
  templates: ResourceTemplateType[];
}

interface Deps {
  content: Pick<Content, 'list'> | undefined;
  caller: Caller;
  names: Names;
  log: ResolvedOptions['log'];
  onChange: (list: ListName) => void;
}

/** The instructions, prompts and resources of the servers that one client sees. */
export class ContentView {
  readonly #deps: Deps;
  readonly #shown: Snapshot<ShownContent>;

  constructor(deps: Deps) {
    this.#deps = deps;
    this.#shown = new Snapshot(
      async () => show((await deps.content?.list(deps.caller)) ?? [], deps.names),
      ({ prompts, resources, templates }) => ({ prompts, resources: [resources, templates] }),
      deps.onChange,
    );
    this.refresh();
  }

  list(): Promise<ShownContent> {
    return this.#shown.read();
  }

  latest(): Promise<ShownContent> {
    return this.#shown.latest();
  }

  refresh(): void {
    this.list().catch((error: unknown) => this.#deps.log.warn({ err: error }, 'The resources could not be listed.'));
  }

  /** Each server's under a heading that tells a model how its tools are named here. */
  async instructions(): Promise<string | undefined> {
    const { offers } = await this.latest().catch(() => ({ offers: [] }));
    const sections = offers.flatMap(({ instance, prefix, instructions }) => {
      if (!instructions) return [];
      if (this.#deps.names.only !== undefined) return instructions;
      return `# ${instance}\n\nThe names of this server's tools and prompts start with ${prefix}__ here.\n\n${instructions}`;
    });
    return sections.join('\n\n') || undefined;
  }

  async findPrompt(shown: string): Promise<{ instance: string; name: string } | undefined> {
    const { names } = this.#deps;
    if (names.only !== undefined) return { instance: names.only, name: shown };
    const { offers } = await this.latest();
    const offer = offers.find(({ prefix }) => shown.startsWith(names.prompt(prefix, '')));
    return offer && { instance: offer.instance, name: shown.slice(names.prompt(offer.prefix, '').length) };
  }

  /** A server's text may quote an address as the server has it. That is understood while only one server can be meant. */
  async findResource(shown: string): Promise<OwnAddress | undefined> {
    const named = this.#deps.names.ownAddress(shown);
    if (named) return named;
    const [owner, rival] = (await this.latest()).offers.filter(
      ({ resources, templates }) =>
        resources.some(({ uri }) => uri === shown) || templates.some(({ uriTemplate }) => mayFit(uriTemplate, shown)),
    );
    return owner && !rival ? { instance: owner.instance, uri: shown } : undefined;
  }
}

function show(offers: InstanceContent[], names: Names): ShownContent {
  const all = <Entry extends Described>(
    list: (offer: InstanceContent) => Entry[],
    isValid: (entry: unknown) => boolean,
  ): Entry[] => offers.flatMap(list).flatMap((entry) => acceptable(entry, isValid) ?? []);
  return {
    offers,
    prompts: all(
      ({ prefix, prompts }) => prompts.map((one) => ({ ...one, name: names.prompt(prefix, one.name) })),
      isSpecType.Prompt,
    ) as Prompt[],
    resources: all(
      ({ instance, resources }) => resources.map((one) => ({ ...one, uri: names.uri(instance, one.uri) })),
      isSpecType.Resource,
    ) as Resource[],
    templates: all(
      ({ instance, templates }) =>
        templates.map((one) => ({ ...one, uriTemplate: names.uri(instance, one.uriTemplate) })),
      isSpecType.ResourceTemplate,
    ) as ResourceTemplateType[],
  };
}

function mayFit(template: string, uri: string): boolean {
  const [fixedStart] = template.split('{');
  return Boolean(fixedStart && uri.startsWith(fixedStart));
}
