// scripts/bundle-jsonc.mjs builds this module from this very line.
export {
  applyEdits,
  findNodeAtLocation,
  getLocation,
  modify,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
