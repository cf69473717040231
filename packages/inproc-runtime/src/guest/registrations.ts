import { isJsonObject, type JsonObject, PlugyardError, truncate } from '@plugyard/core';
import type { CommandDefinition, Disposable, ToolDefinition } from '../plugin-api.js';
import type { Peer, RequestContext } from '../wire/peer.js';
import { type GuestMethods, type HostMethods, MAX_REPLY_LENGTH, type Setup } from '../wire/protocol.js';
import { type Lifetime, requireFunction } from './lifetime.js';

type Kind = keyof Setup['declared'];

/** The tools and commands that the plugin has registered. */
export class Registrations {
  readonly #tools = new Map<string, { definition: ToolDefinition<unknown>; inputSchema: JsonObject }>();
  readonly #commands = new Map<string, CommandDefinition>();
  readonly #declared: Setup['declared'];
  readonly #host: Peer<HostMethods>;
  readonly #lifetime: Lifetime;
  #isAnnounced = true;

  constructor(declared: Setup['declared'], host: Peer<HostMethods>, lifetime: Lifetime) {
    this.#declared = declared;
    this.#host = host;
    this.#lifetime = lifetime;
  }

  addTool(definition: ToolDefinition<unknown>): Disposable {
    const name = this.#requireDeclared('tools', definition?.name);
    requireFunction(Reflect.get(definition, 'execute'), `\`execute\` of the tool "${name}"`);
    const inputSchema: unknown = JSON.parse(
      JSON.stringify(definition.inputSchema ?? { type: 'object', properties: {} }),
    );
    if (!isJsonObject(inputSchema) || inputSchema.type !== 'object') {
      throw new TypeError(`\`inputSchema\` of the tool "${name}" must have the type "object".`);
    }
    return this.#put(this.#tools, name, { definition, inputSchema });
  }

  addCommand(definition: CommandDefinition): Disposable {
    const name = this.#requireDeclared('commands', definition?.name);
    requireFunction(Reflect.get(definition, 'run'), `\`run\` of the command "${name}"`);
    return this.#put(this.#commands, name, definition);
  }

  callTool(name: string, input: JsonObject, request: RequestContext): unknown {
    return find(this.#tools, name).definition.execute(input, {
      get signal() {
        return request.signal;
      },
    });
  }

  async runCommand({ name, text, runId }: GuestMethods['command'], { signal }: RequestContext): Promise<void> {
    const reply = async (answer: unknown): Promise<void> => {
      await this.#host.request('reply', { runId, text: truncate(String(answer), MAX_REPLY_LENGTH) });
    };
    await find(this.#commands, name).run(text, { reply, signal });
  }

  #requireDeclared(kind: Kind, name: string): string {
    if (this.#lifetime.signal.aborted) throw new Error(`"${name}" cannot be registered: the plugin has stopped.`);
    if (this.#declared[kind].includes(name)) return name;
    throw new PlugyardError('NOT_ALLOWED', `"${name}" is not among the ${kind} that the manifest declares.`, {
      hint: `Add it under contributes.${kind} in mercury-plugin.json.`,
    });
  }

  #put<Entry>(entries: Map<string, Entry>, name: string, entry: Entry): Disposable {
    entries.set(name, entry);
    this.#announce();
    return this.#lifetime.own(() => {
      if (entries.get(name) !== entry) return;
      entries.delete(name);
      this.#announce();
    });
  }

  /** Consecutive changes make one message, which is still sent before the answer of the call that made them. */
  #announce(): void {
    if (!this.#isAnnounced || this.#lifetime.signal.aborted) return;
    this.#isAnnounced = false;
    queueMicrotask(() => {
      this.#isAnnounced = true;
      const tools = [...this.#tools].map(([name, { inputSchema }]) => ({ name, inputSchema }));
      this.#host.notify('offer', { tools, commands: [...this.#commands.keys()] });
    });
  }
}

function find<Entry>(entries: Map<string, Entry>, name: string): Entry {
  const entry = entries.get(name);
  if (!entry) throw new Error(`The plugin has not registered "${name}".`);
  return entry;
}
