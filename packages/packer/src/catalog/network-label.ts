/** What a Mosael index lists for a plugin that reaches the network without naming a service. */
export const NETWORK_LABEL = 'network:internet';

/** Whether a Mosael permission list tells its reader that the plugin reaches public hosts. */
export function mentionsNetwork(labels: readonly string[]): boolean {
  return labels.some((label) => /^network(:(?!localhost$)|$)/i.test(label.trim()));
}
