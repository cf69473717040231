// scripts/bundle-jsonc.mjs builds this module from this very line.
export { getLocation, printParseErrorCode, visit } from 'jsonc-parser';
