/** `mercury-plugin.d.ts`, the types that an author keeps beside a plugin's code. */
export const pluginApiTypesUrl: URL = new URL('../bundled/mercury-plugin.d.ts', import.meta.url);

export const guestUrl: URL = new URL('../bundled/module-guest.cjs', import.meta.url);
