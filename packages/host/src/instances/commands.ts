import type { Instance } from './instance.js';

export interface Command {
  name: string;
  /** What to type when another instance has a command of the same name: `ID:name`. */
  qualifiedName: string;
  instance: string;
  description: string;
}

export function commandsOf({ id, plugin }: Instance): Command[] {
  return plugin.commands.map(({ name, description }) => ({
    name,
    qualifiedName: `${id}:${name}`,
    instance: id,
    description,
  }));
}
