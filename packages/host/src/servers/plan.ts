import { homedir } from 'node:os';
import { type Grant, isInside, PlugyardError, toErrorInfo } from '@plugyard/core';
import { parseLauncher, parseManifest, SERVER_MANIFEST, type ServerDescription } from '@plugyard/manifest-schema';
import { checkGrant, type GrantRequest, toGrants } from '../instances/grants.js';
import type { Environment, Home } from '../store/home.js';
import { normaliseServer } from './normalise.js';
import { findOffers } from './offers.js';
import { sealServer } from './seal.js';

export interface ServerOptions extends GrantRequest {
  /** For the server's `inputs`, by name. */
  values?: Record<string, string>;
  /** `false` leaves out the grants for the hosts and paths in its arguments and variables. */
  offers?: boolean;
  /** Where a relative path starts. Default: the working directory. */
  cwd?: string;
}

/** What an instance gets in the same transaction as its package. */
export interface Setup {
  grants: Grant[];
  /** Settings and secrets, by key. */
  values: Record<string, string>;
  /** Why a host or a path that the server names is not among `grants`. */
  notOffered: string[];
}

export interface ServerPlan extends Setup {
  /** It holds no secret, and planning it again gives the same description. */
  server: ServerDescription;
  /** The package, program or address, for the owner. */
  ref: string;
}

/** All that can be decided about a server without fetching or running anything. Throws if it cannot be added. */
export function planServer(
  { home, env }: { home: Home; env: Environment },
  given: ServerDescription,
  { values: typed, offers = true, cwd = process.cwd(), ...request }: ServerOptions = {},
): ServerPlan {
  checkDescription(given);
  const ownerHome = env.HOME ?? homedir();
  const { server, secrets } = sealServer(normaliseServer(given, { cwd, home: ownerHome }));
  const values = { ...typed, ...secrets };
  const grants = toGrants(request, env);
  for (const grant of grants) checkGrant(grant, home);

  const named = [...grants];
  const notOffered: string[] = [];
  for (const offer of offers ? findOffers(server, values, ownerHome) : []) {
    // The owner's own word on a path outranks the offer, so naming it to read keeps it read-only.
    const isNamed = named.some(({ kind, target }) => /^(read|write)$/.test(kind) && isInside(offer.target, target));
    if (isNamed || grants.some(({ kind, target }) => kind === offer.kind && target === offer.target)) continue;
    try {
      checkGrant(offer, home);
      grants.push(offer);
    } catch (error) {
      const { message, hint = '' } = toErrorInfo(error);
      notOffered.push(`${message} ${hint}`.trim());
    }
  }
  return { server, ref: refOf(server), grants, values, notOffered };
}

function checkDescription(server: ServerDescription): void {
  const parsed = parseManifest(JSON.stringify(server), { file: SERVER_MANIFEST });
  const [issue] = parsed.ok ? parsed.warnings : parsed.issues;
  if (!issue) return;
  const message = `The server cannot be added. ${issue.field ? `${issue.field}: ` : ''}${issue.message}`;
  throw new PlugyardError('INPUT_INVALID', message, { hint: issue.cure });
}

function refOf({ command, args = [], url = '' }: ServerDescription): string {
  if (command === undefined) return url.replace(/[?#].*/s, '');
  const launcher = parseLauncher(command, args);
  return launcher ? `${launcher.registry}:${launcher.packages[0]?.replace(/(?<=.)[@=<>~!].*/, '')}` : command;
}
