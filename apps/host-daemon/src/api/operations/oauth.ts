import { z } from 'zod';
import { operation } from '../operation.js';
import { byId, id } from '../params.js';

const text = z.string().min(1).optional();
const client = {
  id,
  scope: text.describe(
    "Exactly what to ask for. Default: the last sign-in's scope, and what the server has asked for.",
  ),
  clientId: text.describe('A client that the owner has registered, or the address of a client metadata document.'),
  clientSecret: text,
  privateKey: text.describe('In PEM.'),
  issuer: text.describe('The only authorization server that may see the client.'),
};

export const OAUTH = [
  operation('oauth.begin', 'Start a sign-in, and get the address for the owner to open', {
    params: { ...client, redirectUri: text.describe("Default: the daemon's /oauth/callback, on loopback.") },
    args: ['id'],
  }),
  operation('oauth.finish', "Finish a sign-in with the redirect's address, or the code, that the owner pasted", {
    params: { redirect: z.string(), id: id.optional() },
    args: ['redirect'],
  }),
  operation('oauth.wait', 'Wait until a sign-in has ended', { ...byId, cancellable: true }),
  operation('oauth.signInAsClient', 'Sign in with client credentials', { params: client, args: ['id'] }),
  operation('oauth.signOut', "Revoke and forget an instance's tokens", byId),
];
