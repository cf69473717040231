import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from './files.ts';

/** A key and a self-signed certificate for `names`, as `https.createServer` takes them. Gate on `lacks('openssl')`. */
export function selfSigned(...names: string[]) {
  const cwd = tempDir();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -days 2';
  const subject = `-subj /CN=${names[0]} -addext subjectAltName=${names.map((name) => `DNS:${name}`).join()}`;
  execFileSync('openssl', `${request} ${subject}`.split(' '), { cwd, stdio: 'ignore' });
  const certFile = join(cwd, 'cert');
  return { key: readFileSync(join(cwd, 'key')), cert: readFileSync(certFile), certFile };
}
