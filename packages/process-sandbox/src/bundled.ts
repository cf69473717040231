import { fileURLToPath } from 'node:url';

/** Opens sockets inside a jail's network. Built from `network/namespace-helper-main.ts`. */
export const NAMESPACE_HELPER_SCRIPT = fileURLToPath(new URL('../bundled/jail-namespace-helper.cjs', import.meta.url));

/** Files that replace the host's, so that the jail asks the host's DNS responder and nothing else. */
export const NAME_SERVICE_FILES = {
  '/etc/hosts': fileURLToPath(new URL('../bundled/jail-hosts', import.meta.url)),
  '/etc/resolv.conf': fileURLToPath(new URL('../bundled/jail-resolv.conf', import.meta.url)),
};
