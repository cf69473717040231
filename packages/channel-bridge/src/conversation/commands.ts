import type { CommandDeclaration } from '@plugyard/core';
import type { Memory } from './memory.js';
import type { Command } from './phrases.js';
import type { CommandChat, ConversationOptions, Sender } from './types.js';

const BUILT_IN: CommandDeclaration[] = [
  { name: 'help', description: 'List the commands' },
  { name: 'stop', description: 'Stop what I am doing' },
  { name: 'new', description: 'Forget this conversation' },
  { name: 'plan', description: 'Turn plan mode on or off: only tools that change nothing' },
];

export function listCommands({ commands }: ConversationOptions): CommandDeclaration[] {
  return [...BUILT_IN, ...(commands?.list() ?? [])];
}

interface CommandContext {
  options: ConversationOptions;
  memory: Memory;
  sender: Sender;
  chat: CommandChat;
}

/** Runs any command but `/stop`, which does not queue. */
export async function runCommand({ name, text }: Command, context: CommandContext): Promise<void> {
  const { options, memory, sender, chat } = context;
  const allowed = commandsOf(sender, options);
  if (!allowed.some((command) => command.name === name)) {
    // A mistyped command may still carry a secret, so it does not go on to the model.
    chat.say(
      sender.isOwner ? `There is no /${name}. Send /help for the list.` : 'Only the owner can use that command.',
    );
  } else if (name === 'help') {
    chat.say(allowed.map((command) => `- /${command.name}: ${command.description}`).join('\n'));
  } else if (name === 'new') {
    options.agent.reset?.(options.id);
    chat.say('This is a new conversation.');
  } else if (name === 'plan') {
    chat.say(switchPlanMode(text.toLowerCase(), memory));
  } else {
    await options.commands?.run(name, text, chat);
  }
}

function commandsOf(sender: Sender, options: ConversationOptions): CommandDeclaration[] {
  if (sender.isOwner) return listCommands(options);
  return options.isGroup ? BUILT_IN.filter(({ name }) => name === 'help' || name === 'stop') : BUILT_IN;
}

function switchPlanMode(position: string, memory: Memory): string {
  if (!['', 'on', 'off'].includes(position)) return 'Send /plan, /plan on or /plan off.';
  memory.set('plan', position ? position === 'on' : !memory.has('plan'));
  return memory.has('plan') ? 'Plan mode is on: I use only tools that change nothing.' : 'Plan mode is off.';
}
