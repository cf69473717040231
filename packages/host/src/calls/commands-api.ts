import { type ErrorInfo, PlugyardError, success, type ToolResult, toErrorInfo } from '@plugyard/core';
import type { Instance } from '../instances/instance.js';
import type { Parts } from '../parts.js';
import { maskError } from '../settings/masks.js';

export interface Command {
  name: string;
  /** What to type when another instance has a command of the same name: `ID:name`. */
  qualifiedName: string;
  instance: string;
  description: string;
}

export type CommandResult = { ok: true; replies: string[] } | { ok: false; replies: string[]; error: ErrorInfo };

export interface CommandOptions {
  signal?: AbortSignal;
  /** Gets each reply as it is made. */
  onReply?: (text: string) => void;
}

/** The slash commands of in-process plugins. They are the owner's alone, so none asks for approval. */
export interface CommandsApi {
  list(): Promise<Command[]>;
  /** `name` may start with a slash. A command that fails is a result, and not a rejection. */
  run(name: string, text?: string, options?: CommandOptions): Promise<CommandResult>;
}

export function commandsApi(parts: Parts): CommandsApi {
  const { registry } = parts;
  return {
    list: async () => registry.all().flatMap((instance) => (instance.disabled ? [] : commandsOf(instance))),
    async run(name, text = '', options = {}) {
      const replies: string[] = [];
      const error = await runCommand(parts, name, text.trim(), options.signal, (reply) => {
        replies.push(reply);
        options.onReply?.(reply);
      }).catch(toErrorInfo);
      return error ? { ok: false, replies, error } : { ok: true, replies };
    },
  };
}

async function runCommand(
  { registry, fleet, callLog }: Parts,
  typed: string,
  text: string,
  signal: AbortSignal | undefined,
  onReply: (text: string) => void,
): Promise<ErrorInfo | undefined> {
  const { instance, name } = findCommand(typed, registry.all());
  const run = await fleet.enter(instance, signal);
  try {
    const { commands } = run.plugin;
    if (!commands?.list().includes(name)) {
      throw new PlugyardError('NOT_FOUND', `${instance} declares /${name}, but its code does not register it.`);
    }
    const { masks } = run.config;
    // The text is not logged, and nor are the replies: commands are how sign-in codes and links get passed.
    const row = callLog.open({ tool: `/${name}`, instance, caller: { role: 'owner' }, inputJson: 'null' });
    const denialBefore = run.notes.denial;
    const failed = await commands
      .run(name, text, (reply) => onReply(masks.message.text(reply)), signal)
      .catch(toErrorInfo);
    const error = failed && run.explain(failed, denialBefore);
    const result: ToolResult = error ? { ok: false, error: maskError(error, masks.log) } : success(undefined);
    fleet.noteOutcome(run, registry.find(instance) ?? run.config.instance, result);
    row.close(result);
    return error && maskError(error, masks.message);
  } finally {
    run.leave();
  }
}

/** An instance that is turned off still has its commands found, so that the answer can say why nothing ran. */
function findCommand(typed: string, instances: Instance[]): Command {
  const wanted = typed.replace(/^\//, '').toLowerCase();
  const among = (some: Instance[]): Command[] =>
    some
      .flatMap(commandsOf)
      .filter(({ name, qualifiedName }) => wanted === name || wanted === qualifiedName.toLowerCase());
  const enabled = among(instances.filter(({ disabled }) => !disabled));
  const [first, second] = enabled.length > 0 ? enabled : among(instances);
  if (!first) {
    const known = instances.flatMap(commandsOf).map(({ name }) => `/${name}`);
    throw new PlugyardError('NOT_FOUND', `There is no command /${wanted}.`, {
      hint:
        known.length > 0 ? `The commands are ${[...new Set(known)].join(', ')}.` : 'No installed plugin has commands.',
    });
  }
  if (!second) return first;
  throw new PlugyardError('INPUT_INVALID', `More than one plugin has a command /${wanted}.`, {
    hint: `Say which, as in /${first.qualifiedName} or /${second.qualifiedName}.`,
  });
}

export function commandsOf({ id, plugin }: Instance): Command[] {
  return plugin.commands.map(({ name, description }) => ({
    name,
    qualifiedName: `${id}:${name}`,
    instance: id,
    description,
  }));
}
