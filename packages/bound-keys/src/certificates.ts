import { KeyObject, randomUUID, type webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import { createSecureContext, type SecureContext } from 'node:tls';
import { namesOf, parseHostGrant } from '@plugyard/sandboxed-fetch';
import type { BoundKey } from './placeholder.js';

export interface Certificates {
  /** The authority's certificate, as PEM, for the plugin to trust. */
  authority: string;
  /** With which the bound hosts are served to the plugin. */
  context: SecureContext;
}

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY_MS = 86_400_000;
/** The private key is gone when the run ends, so the dates only have to outlast any run. */
const VALID_DAYS = 3650;

/** Makes an authority that signs one certificate, for the hosts of `keys`. Its private key is then dropped. */
export async function issueCertificates(keys: readonly BoundKey[]): Promise<Certificates> {
  // The library needs this polyfill to be loaded first.
  await import('reflect-metadata');
  const x509 = await import('@peculiar/x509');
  const generate = (extractable: boolean): Promise<webcrypto.CryptoKeyPair> =>
    crypto.subtle.generateKey(ALGORITHM, extractable, ['sign', 'verify']);
  const [authorityKeys, serverKeys] = await Promise.all([generate(false), generate(true)]);
  const names = new Set(keys.flatMap(({ hosts }) => hosts.flatMap((host) => namesOf(parseHostGrant(host).host))));
  const common = {
    signingAlgorithm: ALGORITHM,
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + VALID_DAYS * DAY_MS),
  };

  // Python 3.13 and later insist on the key usages and both key identifiers.
  const authority = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: `CN=Plugyard ${randomUUID()}`,
    keys: authorityKeys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(authorityKeys.publicKey),
    ],
  });
  const server = await x509.X509CertificateGenerator.create({
    ...common,
    subject: 'CN=Plugyard bound hosts',
    issuer: authority.subject,
    publicKey: serverKeys.publicKey,
    signingKey: authorityKeys.privateKey,
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension(
        [...names].map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value })),
      ),
      await x509.AuthorityKeyIdentifierExtension.create(authorityKeys.publicKey),
    ],
  });
  const key = KeyObject.from(serverKeys.privateKey).export({ type: 'pkcs8', format: 'pem' });
  return { authority: authority.toString('pem'), context: createSecureContext({ key, cert: server.toString('pem') }) };
}
