import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Where a daemon listens, and an owner's token that is valid for as long as it runs. */
export interface DaemonAddress {
  url: string;
  token: string;
}

interface RunningDaemon extends DaemonAddress {
  pid: number;
}

const PROOF_TIMEOUT_MS = 20_000;

export function addressFile(home: string): string {
  return join(home, 'daemon.json');
}

/** What the home's file says, unverified. Throws if there is none. */
export function readAddress(home: string): RunningDaemon {
  return JSON.parse(readFileSync(addressFile(home), 'utf8')) as RunningDaemon;
}

export async function proofOf(token: string, challenge: string): Promise<string> {
  return (await import('node:crypto')).createHmac('sha256', token).update(challenge).digest('hex');
}

/**
 * Finds the daemon that serves `home`. A killed daemon leaves its file behind, and another program may then take its
 * port. So the listener must first prove that it knows the token, before it is sent the token or any secret.
 */
export async function findDaemon(home: string): Promise<RunningDaemon | undefined> {
  if (!statSync(addressFile(home), { throwIfNoEntry: false })) return undefined;
  try {
    const { url, token, pid } = readAddress(home);
    const { nodeClient } = await import('./remote-api.js');
    const challenge = (await import('node:crypto')).randomUUID();
    const { proof } = await nodeClient(url).json<{ proof?: string }>(`/health?challenge=${challenge}`, {
      signal: AbortSignal.timeout(PROOF_TIMEOUT_MS),
    });
    return proof === (await proofOf(token, challenge)) ? { url, token, pid } : undefined;
  } catch {
    return undefined;
  }
}
