import { ERROR_CODES } from '../../packages/core/dist/index.js';
import { code, table } from './markdown.mjs';

/** By section: for each code, what it means and what to do next. */
const EXPLANATIONS = {
  'Manifests and packages': {
    MANIFEST_NOT_FOUND: [
      'The folder or archive has no manifest.',
      'Name the folder that holds `mercury-plugin.json` or `mosael.plugin.json`.',
    ],
    MANIFEST_INVALID: [
      'The manifest is not JSON, or breaks a rule of its format.',
      'Fix each of `issues`, which give the line, and a hint in `cure`.',
    ],
    INCOMPATIBLE: [
      "The plugin's `engines` or `platforms` leave this host out, or a newer Plugyard wrote the home.",
      'Use a release that fits, or update Plugyard.',
    ],
    FILE_MISSING: [
      'A file that the manifest names, or the file of an asset, is not there.',
      'Build the plugin, or install it again. Restore or remove the asset.',
    ],
    CHECKSUM_MISMATCH: [
      'An archive or a file differs from its listed SHA-256.',
      'Install it again. If it still differs, tell its author.',
    ],
    SOURCE_INVALID: [
      'What you gave is not a usable folder, archive, URL, GitHub release or catalog id.',
      'See `plugyard plugins install --help` for the forms.',
    ],
    CATALOG_INVALID: [
      'The file is neither a Mercury catalog nor a Mosael market index.',
      'Check that the address gives the JSON itself, and not a page about it.',
    ],
    CATALOG_MISMATCH: [
      'The package is not what its catalog entry promised. Nothing was installed.',
      'Ask whoever keeps the catalog to correct the entry.',
    ],
    ARCHIVE_INVALID: [
      'The archive is damaged, or holds something unsafe such as a link or a path that leaves it.',
      'Fetch it again, or make it with `plugyard plugins pack`.',
    ],
    INSTALL_BLOCKED: [
      'The system blocked moving the files into place.',
      'Close what holds the folder, such as a virus scanner, and try again.',
    ],
    CONSENT_REQUIRED: [
      "It needs the owner's consent: an install, wider permissions, running without a jail, or repeating a workflow's node.",
      'Run it in a terminal, or with the flag that the hint names.',
    ],
  },
  'Settings and secrets': {
    SETTING_INVALID: [
      'The value does not fit the setting.',
      '`plugyard plugins open ID` shows what each setting takes.',
    ],
    NEEDS_SETUP: [
      'A required setting, credential, provider or account link is missing.',
      'Run `plugyard plugins setup ID`, or the command in the hint.',
    ],
    NEEDS_SIGN_IN: [
      'The service wants an OAuth sign-in, has ended the last one, or asks for more scope.',
      'Run `plugyard plugins login ID`.',
    ],
    SIGN_IN_FAILED: [
      'A sign-in was refused or could not be completed, or its token could not be renewed just now.',
      'Follow the hint. A failed attempt leaves the present sign-in as it is.',
    ],
    KEY_UNAVAILABLE: [
      'The key that seals secrets is missing, locked, or not the one that sealed them.',
      'Unlock the keyring, or restore the key. `plugyard doctor` says where it is expected.',
    ],
    STORE_DAMAGED: [
      'The database or a sealed secret cannot be read. Nothing was deleted.',
      'Set that secret again, or restore the database from a backup.',
    ],
  },
  Network: {
    NETWORK_REFUSED: [
      'The address is not among those allowed, or is private.',
      'Add the line to the manifest, or run the `plugins grant` command, that the hint gives.',
    ],
    NETWORK_FAILED: [
      'An allowed address could not be reached, or the connection broke.',
      'Check the address and the network, and try again.',
    ],
    DOWNLOAD_FAILED: [
      'The server refused the file, or did not send all of it.',
      'Try again. A signed link may have expired.',
    ],
    RATE_LIMITED: ['A server asks for fewer requests.', 'Wait. For GitHub, `GITHUB_TOKEN` raises the limit.'],
  },
  'Starting and running': {
    SANDBOX_UNAVAILABLE: [
      'The plugin must be jailed, and no jail could be made.',
      'Follow `plugyard doctor`. For code that you trust, use `--unconfined`.',
    ],
    COMMAND_NOT_FOUND: [
      'A program that is needed, such as `python3` or `npx`, is not on the PATH.',
      "Install it, or put it on the PATH of the host's process.",
    ],
    START_FAILED: [
      'The plugin failed while loading, or in the MCP handshake.',
      'Read `plugyard plugins logs ID`. Its author can run `plugyard plugins validate`.',
    ],
    PROTOCOL_UNSUPPORTED: [
      'The MCP server speaks no revision or transport that is supported here.',
      'Use a release of it that has stdio or Streamable HTTP.',
    ],
    PLUGIN_CRASHED: [
      'The plugin ended by itself. A call in flight may have taken effect, and is not repeated.',
      'It is restarted. `plugyard plugins logs ID` has its last output.',
    ],
    PLUGIN_DISABLED: [
      'The owner or the failure budget turned the plugin off.',
      '`plugyard plugins info ID` says why, and `plugyard plugins enable ID` turns it on.',
    ],
    PLUGIN_STOPPED: [
      'The plugin or the host was stopped before the call ended.',
      'The message says whether the call had begun. If it had, check its effect before you repeat it.',
    ],
  },
  Calls: {
    INPUT_INVALID: [
      "The input does not fit the tool's schema, or a command was used wrongly. Nothing ran.",
      "See `plugyard tools NAME`, or the command's `--help`.",
    ],
    NOT_ALLOWED: [
      'This caller may not do this: the tool is switched off, say, or is not read-only in plan mode.',
      'The owner can allow it, as with `plugyard tools on NAME`.',
    ],
    APPROVAL_PENDING: [
      'The call has not run, and the owner has not answered yet.',
      'Have the owner answer, and then repeat the same call.',
    ],
    APPROVAL_DENIED: [
      'The owner said no, gave no answer in time, or could not be asked. Nothing ran.',
      'Ask again, or run `plugyard tools allow NAME`.',
    ],
    TOOL_FAILED: ['The tool ran and reported an error of its own.', "Follow the message, which is the plugin's."],
    SCRIPT_CRASHED: [
      'A script exited with an error, or was killed. Only this call failed.',
      'The message ends with its stderr.',
    ],
    REPLY_INVALID: [
      "The plugin's answer breaks its protocol, as when a script prints more than its JSON.",
      'Its author must fix it. Logs belong on stderr.',
    ],
    TIMED_OUT: [
      'No answer came in time. The work may have been done in part.',
      "Check its effect before you repeat it. An author can raise the tool's timeout.",
    ],
    CANCELLED: ['The caller cancelled the request.', 'Nothing, unless the work had begun and must be undone.'],
    WORKFLOW_INVALID: [
      'The workflow does not fit the installed tools, or a reference names nothing.',
      '`plugyard workflow check FILE` lists the problems with their lines.',
    ],
    BUSY: [
      'Too much is in flight, or another process holds the channel or the store.',
      'Try again when the other work has ended.',
    ],
    NO_WORKER: [
      'A call to a remote plugin found no worker to finish it: Redis is unreachable, or no worker is running.',
      'Run `plugyard doctor`, which shows the queue and the workers.',
    ],
  },
  'The daemon and the agent': {
    UNAUTHORIZED: [
      'The token is missing, wrong, expired or revoked.',
      'Send `Authorization: Bearer TOKEN`. `plugyard tokens create NAME` makes one.',
    ],
    DAEMON_UNAVAILABLE: [
      'The daemon did not start, has stopped, or does not answer.',
      'Run `plugyard serve`. `plugyard calls` shows whether a call ran.',
    ],
    PROVIDER_FAILED: [
      "The model's server refused the request, or could not be reached.",
      'Check the key and the address with `plugyard providers list`.',
    ],
  },
  Anywhere: {
    NOT_FOUND: [
      'Nothing has that name or id.',
      'List what there is, as with `plugyard plugins list` or `plugyard tools`.',
    ],
    ALREADY_EXISTS: ['The name, file or role is taken.', 'Choose another, or remove the one that is there.'],
    LIMIT_EXCEEDED: [
      'Something is past a [limit](limits.md), which the message states.',
      'Send less at a time. Pass a file as an asset.',
    ],
    DISK_FULL: [
      'The disk or the quota is full.',
      'Run `plugyard doctor` to see what takes the space, free some, and try again.',
    ],
    INTERNAL: [
      'A fault in Plugyard, or a system error that it did not expect.',
      'Run `plugyard doctor`. If that finds nothing, report it with the message.',
    ],
  },
};

export function errorsPage() {
  const explained = Object.values(EXPLANATIONS).flatMap(Object.keys);
  const odd = [...explained, ...ERROR_CODES].filter((name) => explained.includes(name) !== ERROR_CODES.includes(name));
  if (odd.length > 0) throw new Error(`ERROR_CODES and EXPLANATIONS differ in: ${odd.join(', ')}`);
  return [
    '# Error codes',
    `An error is \`{ code, message, hint?, remedy?, issues? }\`, in the libraries, in \`--json\` and in the daemon's API. Branch on
\`code\`, which is stable. \`message\` names the cause, and \`hint\` the next step for that case. \`remedy\` is that step as data.`,
    ...Object.entries(EXPLANATIONS).flatMap(([title, codes]) => [
      `## ${title}`,
      table(
        ['Code', 'Meaning', 'Next step'],
        Object.entries(codes).map(([name, cells]) => [code(name), ...cells]),
      ),
    ]),
  ];
}
