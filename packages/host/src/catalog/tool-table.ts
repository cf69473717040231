import { type JsonObject, lazy, type SerializedTool, stringifyJson, type ToolDeclaration } from '@plugyard/core';
import type { Instance } from '../instances/instance.js';
import { toolName } from '../instances/tool-names.js';
import { maskableSchema, repairInputSchema, repairOutputSchema } from '../schemas/repair-schema.js';
import { declaredSecrets } from '../settings/secrets.js';
import { ServerClaim } from './server-claim.js';
import { type StoredTool, toOfferedTool } from './stored-tool.js';

export interface ServedTool {
  tool: SerializedTool;
  /** The input schema as the plugin gave it, which `tool` may show repaired. */
  schema: () => JsonObject;
  hasOnlyDoubles: boolean;
  timeoutMs: number;
  /** Tells the code of one version from that of another. */
  packageFolder: string;
  /** Present if its server, and not a manifest, decides what it lists. */
  claim?: ServerClaim;
  /** It differs from what the owner accepted. Only `underPins` sets this. */
  isChanged?: true;
}

/** A difference between what a plugin offers and what its manifest declares. */
export interface ToolProblem {
  tool: string;
  kind: 'missing' | 'undeclared' | 'odd-schema';
  message: string;
}

/** The tools of one instance: what its code offers, checked against its manifest. */
export class ToolTable {
  readonly tools: ServedTool[] = [];
  readonly problems: ToolProblem[] = [];
  readonly #byLocalName = new Map<string, ServedTool>();
  readonly #byName = new Map<string, ServedTool>();

  /** `digests` are those of an earlier table of the same offer, which spares computing them. */
  constructor(instance: Instance, offered: readonly StoredTool[], digests?: ReadonlyMap<string, string>) {
    const { tools, toolPolicy } = instance.plugin;
    const declarations = new Map(tools.map((declaration) => [declaration.name, declaration]));
    const offers = new Map(offered.map((offer) => [offer.name, offer]));
    for (const [name, offer] of offers) {
      const declared = declarations.get(name) ?? (toolPolicy.undeclared && { ...toolPolicy.undeclared, ...UNDECLARED });
      if (!declared) this.#note(name, 'undeclared', 'the manifest does not declare it, so it is left out');
      else if (!declared.internal) this.#add(instance, offer, declared, digests?.get(name));
    }
    for (const name of declarations.keys()) {
      if (!offers.has(name))
        this.#note(name, 'missing', 'the manifest declares it, but the plugin does not provide it');
    }
  }

  /** By the name that models see, or else by its name within the plugin. */
  find(name: string, localName: string): ServedTool | undefined {
    return this.#byName.get(name) ?? this.#byLocalName.get(localName);
  }

  #add(instance: Instance, offer: StoredTool, declared: Omit<ToolDeclaration, 'name'>, digest?: string): void {
    const name = toolName(instance.prefix, offer.name);
    if (this.#byName.has(name))
      return this.#note(offer.name, 'undeclared', `another tool already has the name ${name}`);
    const note = (repair: string): void => this.#note(offer.name, 'odd-schema', repair);
    const given = (): JsonObject | undefined => declared.inputSchema ?? toOfferedTool(offer).inputSchema;
    const soundJson = declared.inputSchema ? undefined : offer.soundSchemaJson;
    const promised = repairOutputSchema(offer.outputSchema, note);
    const outputSchema = promised && mayHoldSecrets(instance) ? maskableSchema(promised) : promised;
    const { annotations, icons, _meta } = offer;
    const label = declared.label ?? offer.title;
    const served: ServedTool = {
      tool: {
        name,
        instance: instance.id,
        localName: offer.name,
        ...(label && { label }),
        description: declared.description || (offer.description ?? ''),
        inputSchemaJson: soundJson ?? stringifyJson(repairInputSchema(given(), note)),
        ...(outputSchema && { outputSchema }),
        ...(annotations && { annotations }),
        ...(icons && { icons }),
        ...(_meta && { _meta }),
        readOnly: declared.readOnly,
        effects: declared.effects,
        ...(declared.node && { node: declared.node }),
      },
      timeoutMs: declared.timeoutMs,
      packageFolder: instance.package.folder,
      ...(instance.plugin.toolPolicy.undeclared && { claim: new ServerClaim(offer, declared.defersToServer, digest) }),
      schema: lazy(() => given() ?? {}),
      hasOnlyDoubles: instance.package.traits.hasOnlyDoubles === true,
    };
    this.tools.push(served);
    this.#byName.set(name, served);
    this.#byLocalName.set(offer.name, served);
  }

  #note(tool: string, kind: ToolProblem['kind'], message: string): void {
    this.problems.push({ tool, kind, message: `Tool ${tool}: ${message}.` });
  }
}

export function claimsIn(table: ToolTable | undefined): ServerClaim[] {
  return table?.tools.flatMap(({ claim }) => claim ?? []) ?? [];
}

function mayHoldSecrets(instance: Instance): boolean {
  return declaredSecrets(instance).length > 0 || instance.plugin.permissions.providers.length > 0;
}

/** A server's own read-only hint counts only once the owner has accepted it, which `underPins` applies. */
const UNDECLARED = { description: '', readOnly: false, stream: false, internal: false } as const;
