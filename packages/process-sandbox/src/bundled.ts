import { fileURLToPath } from 'node:url';

/** Opens sockets inside a jail's network. Built from `network/namespace-helper-main.ts`. */
export const NAMESPACE_HELPER_SCRIPT = fileURLToPath(new URL('../bundled/jail-namespace-helper.cjs', import.meta.url));

/** Has the jail ask the host's DNS responder and nothing else. */
export const RESOLV_CONF = fileURLToPath(new URL('../bundled/jail-resolv.conf', import.meta.url));

/** Has pip give up on a refused host in under a second. */
export const PIP_CONF = fileURLToPath(new URL('../bundled/jail-pip.conf', import.meta.url));
