import { truncate } from '@plugyard/core';
import type { Command, Option } from 'commander';
import type { Session } from '../session.js';
import { oneLine } from '../terminal/printable.js';
import { installedNames, type Suggestion } from './installed-names.js';

/** A shell inserts a value unquoted, and plugins choose some of them. */
const PLAIN_WORD = /^[\w@.=-]+$/;
const DESCRIPTION_LENGTH = 70;

interface Position {
  command: Command;
  /** The command's own arguments so far. */
  given: string[];
  /** The option whose value comes next. */
  option?: Option;
}

/** What could finish the last of `words`, as the lines that the shells' scripts read. */
export async function suggest(program: Command, words: string[], session: Session): Promise<string> {
  const typed = words.at(-1) ?? '';
  const suggestions = await suggestionsAt(locate(program, words.slice(0, -1)), typed, session);
  return suggestions
    .filter(([value]) => value.startsWith(typed) && PLAIN_WORD.test(value))
    .map(([value, description = '']) => `${value}\t${truncate(oneLine(description), DESCRIPTION_LENGTH)}`)
    .join('\n');
}

function locate(program: Command, words: string[]): Position {
  return words.reduce<Position>(
    ({ command, given, option }, word) => {
      if (option) return { command, given };
      if (word.startsWith('-')) {
        const named = optionsOf(command).find(({ long, short }) => word === long || word === short);
        return { command, given, option: named?.required ? named : undefined };
      }
      const inner = command.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
      return inner && given.length === 0 ? { command: inner, given } : { command, given: [...given, word] };
    },
    { command: program, given: [] },
  );
}

async function suggestionsAt(position: Position, typed: string, session: Session): Promise<Suggestion[]> {
  const { command, given, option } = position;
  if (option) return choices(option);
  if (typed.startsWith('-')) return optionsOf(command).map(({ long = '', description }) => [long, description]);

  const help = command.createHelp();
  const inner = given.length === 0 ? help.visibleCommands(command) : [];
  const commands = inner.map((each): Suggestion => [each.name(), help.subcommandDescription(each)]);
  const last = command.registeredArguments.at(-1);
  const argument = command.registeredArguments[given.length] ?? (last?.variadic ? last : undefined);
  if (!argument) return commands;
  const names = await installedNames(`${pathOf(command)} <${argument.name()}>`, given, session);
  return [...commands, ...choices(argument), ...names];
}

function optionsOf(command: Command): Option[] {
  const help = command.createHelp();
  return [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
}

function choices({ argChoices = [] }: Pick<Option, 'argChoices'>): Suggestion[] {
  return argChoices.map((choice) => [choice]);
}

function pathOf(command: Command): string {
  return command.parent?.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();
}
