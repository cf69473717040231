import { existsSync } from 'node:fs';
import { parse } from 'shell-quote';
import { UsageError } from '../session.js';
import { type Draft, editManifest, fromTemplate } from './drafts.js';

/** A manifest for the MCP server at an address, or for the one that a command starts. */
export function fromServer(server: string, id: string): Draft {
  const draft = fromTemplate('mcp', id);
  const typed = server.trim();
  if (/^[a-z]+:\/\//i.test(typed)) {
    const { hostname, search } = readAddress(typed);
    editManifest(draft, {
      runtime: { kind: 'mcp', transport: 'http', url: typed },
      permissions: [`network:${hostname}`],
    });
    const note =
      'The address has a query. If a key is in it, make that a credential before you publish: see README.md.';
    return search ? { ...draft, note } : draft;
  }
  const [command = '', ...args] = splitCommand(typed);
  editManifest(draft, {
    runtime: { kind: 'mcp', transport: 'stdio', command, args },
    permissions: ['network:internet'],
  });
  const local = [command, ...args].filter((word) => /[./\\]/.test(word) && existsSync(word));
  const note = `The server starts in the plugin's folder, and sees no other files of yours. Copy what it needs of ${local.join(', ')} there.`;
  return local.length > 0 ? { ...draft, note } : draft;
}

function readAddress(typed: string): URL {
  const url = URL.parse(typed);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError('--mcp takes an http or https address, or a command.');
  if (!url.username && !url.password) return url;
  throw new UsageError(
    'The address holds a password or a user name, which the manifest would publish.',
    'Leave it out, and declare a credential as the new README.md will explain.',
  );
}

function splitCommand(typed: string): string[] {
  const words = parse(typed, (name) => `$${name}`).map((word) =>
    typeof word === 'object' && 'pattern' in word ? word.pattern : word,
  );
  if (words.every((word) => typeof word === 'string') && !/^\w+=/.test(typed)) return words;
  throw new UsageError(
    'No shell runs the command, so it cannot have pipes, redirections or variables.',
    'Give the program and its arguments. Declare variables in the manifest, under "instance".',
  );
}
