import type { FetchedBytes, GetOptions, NetworkOptions } from '@plugyard/sandboxed-fetch';

export interface RemoteOptions {
  network?: NetworkOptions;
  /** The owner's switch for a fake-IP VPN. */
  allowFakeIp?: boolean;
  signal?: AbortSignal;
}

/** The origin that the owner typed may be private or plain http. Every other must be public and https. */
export async function accessFor(typed: URL | undefined, options: RemoteOptions): Promise<Omit<GetOptions, 'maxBytes'>> {
  const { createAddressPolicy } = await import('@plugyard/sandboxed-fetch');
  const { network, allowFakeIp, signal } = options;
  const granted = typed ? [`${typed.hostname}:${typed.port || (typed.protocol === 'https:' ? 443 : 80)}`] : [];
  const policy = createAddressPolicy({ anyPublic: true, granted, allowFakeIp }, network);
  return { policy, plainHttpOrigins: typed ? [typed.origin] : [], signal };
}

/** Reads an answer into memory, with the access that `typed` gives. The HTTP client loads on first use. */
export async function fetchBytes(
  url: URL | string,
  { typed, ...request }: { typed: URL | undefined } & Pick<GetOptions, 'maxBytes' | 'headers'>,
  options: RemoteOptions,
): Promise<FetchedBytes> {
  const { getBytes } = await import('@plugyard/sandboxed-fetch');
  return getBytes(url, { ...(await accessFor(typed, options)), ...request });
}
