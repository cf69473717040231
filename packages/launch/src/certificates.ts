import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { tryOr } from '@plugyard/core';
import type { LaunchSpec } from './spec.js';

/** Each names a file that replaces the authorities which some program trusts. */
const BUNDLE_VARIABLES = [
  'SSL_CERT_FILE',
  'NIX_SSL_CERT_FILE',
  'CURL_CA_BUNDLE',
  'REQUESTS_CA_BUNDLE',
  'HTTPLIB2_CA_CERTS',
  'PIP_CERT',
  'GIT_SSL_CAINFO',
  'AWS_CA_BUNDLE',
  'CARGO_HTTP_CAINFO',
  'DENO_CERT',
  'GRPC_DEFAULT_SSL_ROOTS_FILE_PATH',
];
const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];
const CERTIFICATE = /-----BEGIN CERTIFICATE-----([\sA-Za-z\d+/=]+)-----END CERTIFICATE-----/g;

/**
 * Makes a plugin trust the authorities that the owner's variables name, whichever language it is in, and `own`, which
 * is PEM. The certificates are copied into `dir`, and never a private key that shares a file with them. Resolves with the
 * variables that name the copies, or with none if there is no such authority.
 */
export async function shareCertificates(
  hostEnv: LaunchSpec['hostEnv'],
  dir: string,
  own = '',
): Promise<Record<string, string>> {
  const named = [...parseCertificates(own), ...namedBy(hostEnv)];
  if (named.length === 0) return {};

  const builtIn = await builtInCertificates();
  const [bundle, extra] = [join(dir, 'bundle.pem'), join(dir, 'extra.pem')];
  mkdirSync(dir, { recursive: true });
  writeFileSync(bundle, bundleOf(named, builtIn));
  // Node parses this file at each start, so it holds only what Node lacks.
  writeFileSync(extra, toPem(named.filter((certificate) => !builtIn.has(certificate))));
  return { ...Object.fromEntries(BUNDLE_VARIABLES.map((name) => [name, bundle])), NODE_EXTRA_CA_CERTS: extra };
}

/** What a plugin trusts when it checks a server itself, as PEM. */
export async function trustedBundle(hostEnv: LaunchSpec['hostEnv']): Promise<string> {
  return bundleOf(namedBy(hostEnv), await builtInCertificates());
}

function bundleOf(named: readonly string[], builtIn: ReadonlySet<string>): string {
  const system = certificatesIn(SYSTEM_BUNDLES);
  return toPem([...named, ...(system.length > 0 ? system : builtIn)]);
}

function namedBy(hostEnv: LaunchSpec['hostEnv']): string[] {
  return certificatesIn([
    ...['NODE_EXTRA_CA_CERTS', 'npm_config_cafile', ...BUNDLE_VARIABLES].flatMap((name) => hostEnv[name] || []),
    ...(hostEnv.SSL_CERT_DIR?.split(delimiter).flatMap(hashedFilesIn) ?? []),
  ]);
}

async function builtInCertificates(): Promise<Set<string>> {
  return new Set((await import('node:tls')).rootCertificates.flatMap(parseCertificates));
}

/** A file that cannot be read has none, as for the programs themselves. */
function certificatesIn(files: readonly string[]): string[] {
  return [...new Set(files)].flatMap((file) => {
    return tryOr([], () => parseCertificates(readFileSync(file, 'latin1')));
  });
}

/** OpenSSL reads only the files that are named after a subject's hash. */
function hashedFilesIn(folder: string): string[] {
  return tryOr([], () =>
    readdirSync(folder).flatMap((name) => (/^[\da-f]{8}\.\d+$/.test(name) ? join(folder, name) : [])),
  );
}

function parseCertificates(pem: string): string[] {
  return [...pem.matchAll(CERTIFICATE)].map(([, base64 = '']) => base64.replace(/\s/g, ''));
}

function toPem(certificates: readonly string[]): string {
  return [...new Set(certificates)]
    .map((base64) => `-----BEGIN CERTIFICATE-----\n${base64.replace(/.{1,64}/g, '$&\n')}-----END CERTIFICATE-----\n`)
    .join('');
}
