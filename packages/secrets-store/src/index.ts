export { readDotenv } from './dotenv.js';
export {
  exportKey,
  KEY_VARIABLE,
  type KeyOptions,
  type KeyPlace,
  type KeyStatus,
  keyStatus,
  moveKey,
  openVault,
} from './key-store.js';
export { createMasker, MASK, type Masker, type MaskPurpose } from './masker.js';
export type { SealContext, Vault } from './vault.js';
