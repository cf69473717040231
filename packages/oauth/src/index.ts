export type { Account, AccountStore, Authorization, ClientOptions, Fetch, ServerContext } from './account.js';
export { secretsOf } from './account.js';
export { withTokens } from './authorized-fetch.js';
export { beginDeclaredSignIn, type DeclaredSignIn } from './declared.js';
export { beginSignIn, type SignInOptions, signInAsClient } from './sign-in.js';
export { type Revocation, signOut } from './sign-out.js';
