import { resolve } from 'node:path';
import type { Command } from 'commander';
import { type Session, UsageError } from '../session.js';
import { indent } from '../terminal/layout.js';
import { grantsView } from '../views/plugins.js';
import { collect, withExamples } from './help.js';

interface GrantFlags {
  host?: string[];
  read?: string[];
  write?: string[];
  hostNetwork?: boolean;
}

const DESCRIPTIONS = {
  grant: 'allow a plugin a host, a file or a folder beyond its manifest',
  revoke: 'revoke a grant',
};

/** The host expands a `~` that the shell has left, and refuses a blank path, which must not become the working directory. */
export function pathToGrant(typed: string): string {
  return /^~($|[/\\])|^\s*$/.test(typed) ? typed : resolve(typed);
}

export function addGrantCommands(plugins: Command, session: Session): void {
  for (const verb of ['grant', 'revoke'] as const) {
    withExamples(
      plugins.command(verb),
      `plugyard plugins ${verb} my-plugin --host nas.local:5005`,
      `plugyard plugins ${verb} my-plugin --read ~/Documents`,
    )
      .description(DESCRIPTIONS[verb])
      .argument('<id>')
      .option('--host <host[:port]>', 'a host, which may be a private one such as a NAS', collect)
      .option('--read <path>', 'a file or folder to read', collect)
      .option('--write <path>', 'a file or folder to read and write', collect)
      .option('--host-network', "the host's own network, unfiltered: for UDP, or to be reached from a phone")
      .action(async (id: string, { host: hosts, read, write, hostNetwork }: GrantFlags) => {
        if (!hosts && !read && !write && !hostNetwork)
          throw new UsageError(`Say what to ${verb}.`, 'Give --host, --read, --write or --host-network.');
        const grants = await (await session.host()).plugins[verb](id, {
          hosts,
          read: read?.map(pathToGrant),
          write: write?.map(pathToGrant),
          hostNetwork,
        });
        session.report(grants, (held) => `Granted to ${id}:\n${indent(grantsView(held))}`);
      });
  }
}
