import { type ErrorInfo, PlugyardError, success, toErrorInfo, type ToolResult } from '@plugyard/core';
import { type Command, commandsOf } from '../instances/commands.js';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import type { CallLog } from '../log/call-log.js';
import { guarded, type ReportError } from '../log/events.js';
import { maskError } from '../settings/masks.js';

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

interface Deps {
  registry: Registry;
  lifecycle: Lifecycle;
  callLog: CallLog;
  report: ReportError;
}

export function commandsApi(deps: Deps): CommandsApi {
  const { registry, report } = deps;
  return {
    list: async () => registry.all().flatMap((instance) => (instance.disabled ? [] : commandsOf(instance))),
    async run(name, text = '', options = {}) {
      const replies: string[] = [];
      const error = await runCommand(deps, name, text.trim(), options.signal, (reply) => {
        replies.push(reply);
        if (options.onReply) guarded(options.onReply, report)(reply);
      }).catch(toErrorInfo);
      return error ? { ok: false, replies, error } : { ok: true, replies };
    },
  };
}

async function runCommand(
  { registry, lifecycle, callLog }: Deps,
  typed: string,
  text: string,
  signal: AbortSignal | undefined,
  onReply: (text: string) => void,
): Promise<ErrorInfo | undefined> {
  const { instance, name } = findCommand(typed, registry.all());
  const run = await lifecycle.enter(instance, signal);
  try {
    const { commands } = run.plugin;
    if (!commands?.list().includes(name)) {
      throw new PlugyardError('NOT_FOUND', `${instance} declares /${name}, but its code does not register it.`);
    }
    const { masks } = run.config;
    // The text is not logged, and nor are the replies: commands are how sign-in codes and links get passed.
    const row = callLog.open({ tool: `/${name}`, instance, caller: { role: 'owner' }, input: null });
    const explain = run.watchRefusals();
    const sentAt = performance.now();
    const failed = await commands
      .run(name, text, (reply) => onReply(masks.message.text(reply)), signal)
      .catch(toErrorInfo);
    const error = failed && explain(failed);
    const result: ToolResult = error ? { ok: false, error: maskError(error, masks.log) } : success(undefined);
    lifecycle.noteOutcome(run, registry.find(instance) ?? run.config.instance, result, sentAt);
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
