export type JailStatus = { available: true } | { available: false; cause: string; cure: string };

/** Says whether plugins can be jailed on this machine. */
export async function probeJail(): Promise<JailStatus> {
  return { available: false, cause: 'This build has no jail.', cure: 'Run plugins that you trust.' };
}
