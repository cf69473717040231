import { existsSync } from 'node:fs';
import { UsageError } from '../session.js';
import { type Draft, editManifest, fromTemplate } from './drafts.js';
import { splitWords } from './words.js';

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
  if (/^\w+=/.test(typed)) {
    throw new UsageError('The command cannot set a variable.', 'Declare it in the manifest, under "instance".');
  }
  const [command = '', ...args] = splitWords(typed);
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
