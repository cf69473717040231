import { readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import type { FolderItem, LeftOutReason } from '../folder/list-folder.js';

const CREDENTIALS = /^\.(npmrc|netrc|pypirc|git-credentials|ssh|aws|gnupg)$/i;
const KEY_STORE = /\.(p12|pfx|ppk)$/i;
/** Source code is not searched: a library that reads keys holds their markers too. */
const KEY_EXTENSIONS = /^(\.(pem|key|p8|pk8|priv|crt|cer|asc|txt|json|ya?ml|bak|old))?$/i;
const MAX_KEY_BYTES = 256 * 1024;
/** A marker and the start of a key, on real lines or inside a JSON string. */
const PRIVATE_KEY = /-----BEGIN [A-Z\d ]*PRIVATE KEY[A-Z ]*-----(\s|\\[rn])+([\w+/]{20}|[\w-]+: )/;
const PUBLIC_PART = /-----BEGIN [A-Z ]*(PUBLIC KEY|CERTIFICATE)|^ssh-\w+ /;

/** A key is recognised by its content, so that a CA bundle or a public certificate in a `.pem` file is packed. */
export function secretIn({ name, absolutePath, isFolder }: FolderItem): LeftOutReason | undefined {
  if (CREDENTIALS.test(name)) return 'credentials';
  if (isFolder) return undefined;
  if (/\.env$/i.test(name)) return 'environment file';
  if (KEY_STORE.test(name)) return 'private key';
  if (!KEY_EXTENSIONS.test(extname(name))) return undefined;

  const stats = statSync(absolutePath, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_KEY_BYTES) return undefined;
  const content = readFileSync(absolutePath, 'latin1');
  const isRawKey = /\.key$/i.test(name) && !PUBLIC_PART.test(content);
  return isRawKey || PRIVATE_KEY.test(content) ? 'private key' : undefined;
}
