import { PlugyardError, truncate } from '@plugyard/core';

const CONTAINER_HINT =
  'In Docker, add --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined.';

const KNOWN_FAILURES = [
  {
    pattern: /setting up [ug]id map: Permission denied|RTM_NEWADDR/,
    cause: 'AppArmor does not let bubblewrap use a user namespace, as is the default from Ubuntu 24.04 on',
    hint: 'Install apparmor-profiles, link /usr/share/apparmor/extra-profiles/bwrap-userns-restrict into /etc/apparmor.d, and reload AppArmor.',
  },
  {
    pattern: /mount proc|Failed to make \/ slave|pivot_root/,
    cause: 'This looks like a container that does not allow a fresh /proc or new mounts',
    hint: CONTAINER_HINT,
  },
  {
    pattern: /(creat(e|ing) (a )?new namespace|user namespaces)/i,
    cause: 'The kernel, or the container that this runs in, does not allow new user namespaces',
    hint: `Set the sysctl user.max_user_namespaces above 0, and kernel.unprivileged_userns_clone to 1 where it exists. ${CONTAINER_HINT}`,
  },
];

export function unavailable(cause: string, hint: string): PlugyardError {
  return new PlugyardError('SANDBOX_UNAVAILABLE', cause, { hint });
}

/** Gives the cause and the hint for what one of the jail's own programs printed as it failed. */
export function diagnose(stderr: string): PlugyardError {
  const said = truncate(stderr.trim().replace(/\s+/g, ' '), 400) || 'no reason was given';
  const { cause, hint } = KNOWN_FAILURES.find(({ pattern }) => pattern.test(stderr)) ?? {
    cause: 'The jail could not be set up',
    hint: 'Check that the folders granted to the plugin can be read, and that bubblewrap works here.',
  };
  return unavailable(`${cause} (${said}).`, hint);
}
