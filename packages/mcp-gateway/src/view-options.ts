import { PlugyardError } from '@plugyard/core';

export const NAME_LENGTH = { least: 16, most: 64 };

/** What the query of the address asks for. */
export interface ViewOptions {
  /** For a client that puts a prefix of its own before each name. */
  maxNameLength: number;
  /** Only these instances are served, if there are any. One alone keeps its own names and addresses. */
  plugins: string[];
  /** A few tools to search and call the host's, in their place. */
  searches: boolean;
}

export function parseViewOptions(query: URLSearchParams): ViewOptions {
  const { least, most } = NAME_LENGTH;
  const unknown = [...query.keys()].find((key) => !['plugin', 'max-name-length', 'tools'].includes(key));
  if (unknown !== undefined) {
    throw new PlugyardError(
      'INPUT_INVALID',
      'The address takes the parameters plugin, max-name-length and tools only.',
    );
  }
  const maxNameLength = Number(query.get('max-name-length') ?? most);
  if (!Number.isInteger(maxNameLength) || maxNameLength < least || maxNameLength > most) {
    throw new PlugyardError('INPUT_INVALID', `max-name-length must be a whole number from ${least} to ${most}.`);
  }
  const tools = query.get('tools') ?? 'all';
  if (tools !== 'all' && tools !== 'search') throw new PlugyardError('INPUT_INVALID', 'tools must be all or search.');
  return { maxNameLength, plugins: [...new Set(query.getAll('plugin'))], searches: tools === 'search' };
}
