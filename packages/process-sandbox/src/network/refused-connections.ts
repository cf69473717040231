import { readProc } from '../process/table.js';

/** A closed TCP port, a closed UDP port such as that of DNS, and an address with no route. */
const COUNTERS = [
  ['Tcp', 'AttemptFails'],
  ['Udp', 'NoPorts'],
  ['Ip', 'OutNoRoutes'],
] as const;

/** How many attempts the kernel has turned down in a network. It keeps no record of where they were going. */
export function countRefusedConnections(tablesDir: string): number {
  const rows = readProc(`${tablesDir}/snmp`).split('\n');
  let count = 0;
  for (const [protocol, counter] of COUNTERS) {
    const [names = [], values = []] = rows.filter((row) => row.startsWith(`${protocol}:`)).map((row) => row.split(' '));
    count += Number(values[names.indexOf(counter)] ?? 0);
  }
  return count;
}
