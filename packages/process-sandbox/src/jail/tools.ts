import { findProgram } from '../find-program.js';
import { unavailable } from './unavailable.js';

/** The system's programs that build a jail. They are never looked for on a plugin's PATH. */
export interface JailTools {
  bwrap: string;
  nsenter: string;
  /** Only a connection to a literal address outside 127.0.0.0/8 needs it. */
  ip: string | undefined;
}

const SYSTEM_PATH = '/usr/bin:/bin:/usr/sbin:/sbin:/usr/local/bin:/run/current-system/sw/bin';

export function findJailTools(searchPath = SYSTEM_PATH): JailTools {
  if (process.platform !== 'linux') {
    throw unavailable('The jail needs Linux.', 'Run Plugyard on Linux, in WSL 2 or in a virtual machine.');
  }
  const anywhere = { PATH: `${SYSTEM_PATH}:${searchPath}` };
  const bwrap = findProgram('bwrap', { PATH: searchPath });
  if (!bwrap) throw notInstalled('bubblewrap', 'bubblewrap');
  const nsenter = findProgram('nsenter', anywhere);
  if (!nsenter) throw notInstalled('nsenter', 'util-linux');
  return { bwrap, nsenter, ip: findProgram('ip', anywhere) };
}

export function notInstalled(program: string, systemPackage: string): Error {
  return unavailable(
    `${program} is not installed.`,
    `Install it with your package manager, as in: sudo apt install ${systemPackage}`,
  );
}
