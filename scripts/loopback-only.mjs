/** The command and arguments that run Node in a network namespace of its own, which has nothing but loopback. Linux only. */
export function nodeOnLoopbackOnly(...args) {
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  return ['unshare', ['--map-root-user', '--net', 'sh', '-c', script, 'sh', process.execPath, ...args]];
}
