import { resolve } from 'node:path';
import type { GrantRequest } from '@plugyard/host';
import { withCommand } from '@plugyard/host-daemon/remedies';
import type { Command } from 'commander';
import { type Session, UsageError } from '../session.js';
import { agrees } from '../terminal/ask.js';
import { indent } from '../terminal/layout.js';
import { grantsView } from '../views/plugins.js';
import { collect, withExamples } from './help.js';

export interface GrantFlags extends Omit<GrantRequest, 'hosts' | 'publicHosts'> {
  host?: string[];
  publicHost?: string[];
  anyHost?: boolean;
}

const DESCRIPTIONS = {
  grant: 'allow a plugin a host, a file or a folder beyond its manifest',
  revoke: 'revoke a grant',
};

/** The host expands a `~` that the shell has left, and refuses a blank path, which must not become the working directory. */
export function pathToGrant(typed: string): string {
  return /^~($|[/\\])|^\s*$/.test(typed) ? typed : resolve(typed);
}

/** Asks about each grant that the plugin's settings call for. With nobody to ask, it prints the command. */
export async function offerGrants(session: Session, id: string): Promise<void> {
  if (session.isJson) return;
  const { plugins } = await session.host();
  for (const grant of (await plugins.info(id)).permissions.offered) {
    const need = `${id} needs to reach ${grant.target}.`;
    if (session.isInteractive && (await agrees(session, `${need} Allow it?`)))
      await plugins.grant(id, { hosts: [grant.target] });
    else session.note(withCommand(need, { action: 'grant', instance: id, grant }), String);
  }
}

export function addGrantCommands(plugins: Command, session: Session): void {
  for (const verb of ['grant', 'revoke'] as const) {
    const command = withExamples(
      plugins.command(verb),
      `plugyard plugins ${verb} my-plugin --host nas.local:5005`,
      `plugyard plugins ${verb} my-plugin --read ~/Documents`,
    );
    withGrantOptions(command.description(DESCRIPTIONS[verb]).argument('<id>')).action(
      async (id: string, flags: GrantFlags) => {
        const request = toGrantRequest(flags);
        if (!Object.values(request).some(Boolean))
          throw new UsageError(
            `Say what to ${verb}.`,
            'Give --host, --any-host, --read, --write, --host-network or --sampling.',
          );
        const grants = await (await session.host()).plugins[verb](id, request);
        session.report(grants, (held) => `Granted to ${id}:\n${indent(grantsView(held))}`);
      },
    );
  }
}

export function withGrantOptions(command: Command): Command {
  return command
    .option('--host <host[:port]>', 'a host, which may be a private one such as a NAS', collect)
    .option('--public-host <host>', 'a host, at public addresses only', collect)
    .option('--any-host', 'every public host, as a browser or a fetcher needs')
    .option('--read <path>', 'a file or folder to read', collect)
    .option('--write <path>', 'a file or folder to read and write', collect)
    .option('--host-network', "the host's own network, unfiltered: for UDP, or to be reached from a phone")
    .option('--sampling', "let an MCP server use the calling client's model, at your cost");
}

export function toGrantRequest(flags: GrantFlags): GrantRequest {
  return {
    hosts: flags.host,
    publicHosts: flags.anyHost ? [...(flags.publicHost ?? []), '*'] : flags.publicHost,
    read: flags.read?.map(pathToGrant),
    write: flags.write?.map(pathToGrant),
    hostNetwork: flags.hostNetwork,
    sampling: flags.sampling,
  };
}
