import type { OAuthClientInformationMixed, OAuthServerInfo, OAuthTokens } from '@modelcontextprotocol/client';
import type { Clock } from '@plugyard/core';

/** A token is renewed this long before it expires, or halfway through a shorter life. */
const RENEWAL_MARGIN_MS = 60_000;

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** A client that the owner has registered. Without one, a client is registered for each sign-in. */
export interface ClientOptions {
  /** An https address is taken for that of a client metadata document. */
  clientId?: string;
  clientSecret?: string;
  /** In PEM, for `private_key_jwt`. */
  privateKey?: string;
  /** The only authorization server that may see these. Default: the one that the first sign-in uses. */
  issuer?: string;
}

/** One sign-in: its tokens, and all that renewing and revoking them takes. */
export interface Session {
  authority: OAuthServerInfo;
  client: OAuthClientInformationMixed;
  privateKey?: string;
  resource?: string;
  /** It came from the client credentials grant, which is also how it is renewed. */
  isClient?: boolean;
  accessToken: string;
  refreshToken?: string;
  /** In epoch milliseconds. Absent if the token's lifetime is not known. */
  renewAt?: number;
  expiresAt?: number;
}

/** All that is kept for one account on one server, as plain JSON. It holds open secrets. */
export interface Account {
  /** What the server has asked for in its `WWW-Authenticate` headers since the last sign-in. */
  challenge?: { scope?: string; resourceMetadataUrl?: string };
  /** The scope of the last sign-in, which the next one keeps. */
  scope?: string;
  ownClient?: ClientOptions & { redirectUri?: string };
  session?: Session;
}

export interface AccountStore {
  read(): Promise<Account>;
  /** Replaces these members and keeps the others. It is durable when this resolves. */
  update(change: Account): Promise<void>;
  /** Runs `work` while no other work on this account runs, in any process. */
  exclusively<T>(work: () => Promise<T>): Promise<T>;
}

export interface ServerContext {
  /** The MCP server's address. Tokens go to its origin and no other. */
  server: URL;
  store: AccountStore;
  /** For discovery and the authorization server. The MCP server chooses those addresses, so guard it. */
  fetch: Fetch;
  clock?: Pick<Clock, 'now'>;
  /** Called once for each session, when the authorization server has ended it. */
  onSignedOut?: (reason: string) => void;
}

/** A sign-in that waits for the owner. */
export interface Authorization<Result = void> {
  /** For the owner to open. */
  url: string;
  /** The redirect carries this back. The caller must check it. */
  state: string;
  /** Takes the redirect's query, and exchanges its code. */
  finish(query: URLSearchParams): Promise<Result>;
}

export function withNewTokens(
  session: Omit<Session, 'accessToken'>,
  tokens: OAuthTokens,
  { clock = Date }: ServerContext,
): Session {
  const lifetimeMs = (tokens.expires_in ?? 0) * 1000;
  const expiresAt = lifetimeMs > 0 ? clock.now() + lifetimeMs : undefined;
  return {
    ...session,
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token || session.refreshToken,
    expiresAt,
    renewAt: expiresAt && expiresAt - Math.min(RENEWAL_MARGIN_MS, lifetimeMs / 2),
  };
}

/** The values to keep out of logs and results. A server may repeat one, and errors here quote servers. */
export function secretsOf({ session, ownClient }: Account): string[] {
  const values = [session?.accessToken, session?.refreshToken, session?.client.client_secret, ownClient?.clientSecret];
  return values.flatMap((value) => value || []);
}
