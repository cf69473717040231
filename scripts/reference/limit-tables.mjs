// The limits of the host and the daemon, in words. The numbers are their exported constants, from the last build.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { formatBytes } from '../../packages/core/dist/index.js';

export function hostLimits() {
  const read = readerOf('packages/host');
  const budget = read('instances/failure-budget', 'FAILURE_BUDGET');
  const check = read('schemas/check-thread', 'CHECK_BUDGET');
  const waiting = read('calls/shares', 'WAITING_LIMITS');
  const grace = read('lifecycle/listing', 'LISTING_GRACE_MS');
  const calls = read('log/call-log', 'CALL_LOG_LIMITS');
  const log = read('log/plugin-log', 'PLUGIN_LOG_LIMITS');
  const readme = read('browse/readme', 'README_LIMITS');
  return [
    ["A call's input", `${characters(read('calls/snapshot', 'MAX_INPUT_LENGTH'))} of JSON`, '`LIMIT_EXCEEDED`'],
    [
      'Checking an input against its schema',
      `${time(check.ms)} and ${check.heapMb} MB, plus ${time(check.msPerMillion)} and ${check.heapMbPerMillion} MB for each million characters; at most ${time(check.mostMs)}`,
      '`INPUT_INVALID`',
    ],
    [
      'An input whose every problem is named',
      characters(read('schemas/check-input', 'MAX_EXPLAINED_LENGTH')),
      'Only the first is',
    ],
    [
      'Calls that wait for approval, or for a slow check',
      `${waiting.caller.calls} with ${formatBytes(waiting.caller.length)} of input for one caller; ${waiting.all.calls} with ${formatBytes(waiting.all.length)} in all`,
      `\`BUSY\`, but never for a caller's only one, up to ${formatBytes(waiting.assuredLength)}`,
    ],
    [
      "A listing's wait for a plugin, from that plugin's start",
      `${time(grace.serving)}; ${time(grace.oneShot)} without a daemon`,
      'Its tools are left out until it answers',
    ],
    ['Calls in flight, for one instance', count(read('calls/in-flight', 'MAX_CALLS_IN_FLIGHT')), '`BUSY`'],
    [
      'Waiting for an answer about a host',
      time(read('questions/host-questions', 'HOST_QUESTION_TIMEOUT_MS')),
      'It is refused',
    ],
    [
      'New hosts that one call may ask about',
      count(read('questions/host-questions', 'MAX_HOSTS_PER_CALL')),
      'The rest are refused',
    ],
    [
      'Questions that wait for the owner',
      count(read('questions/questions', 'MAX_QUESTIONS')),
      'A new one gets no answer',
    ],
    [
      "A package's install script",
      time(read('pinning/install-scripts', 'SCRIPT_TIMEOUT_MS')),
      'It is ended, and reported',
    ],
    ['Waiting for a sign-in', time(read('api/sign-ins', 'SIGN_IN_WAIT_MS')), '`TIMED_OUT`'],
    ['Waiting for an approval', time(read('calls/approvals', 'APPROVAL_TIMEOUT_MS')), '`APPROVAL_DENIED`'],
    [
      'An approval whose MCP client shows no form',
      time(read('calls/held-approvals', 'HELD_APPROVAL_MS')),
      'A repeated call asks anew',
    ],
    [
      "A result's text, for an agent",
      characters(read('calls/redact', 'MAX_AGENT_TEXT_LENGTH')),
      'Cut. The owner gets all of it',
    ],
    ["A plugin's error message", characters(read('calls/redact', 'MAX_ERROR_LENGTH')), 'Cut'],
    ["A tool's name", characters(read('instances/tool-names', 'MAX_NAME_LENGTH')), 'Shortened, with a hash'],
    ['An asset', formatBytes(read('assets/library', 'MAX_ASSET_BYTES')), '`LIMIT_EXCEEDED`'],
    ["An asset's name", formatBytes(read('assets/file-name', 'MAX_NAME_BYTES')), 'Cut before its extension'],
    ['Crashes', `${budget.crashes} in ${time(budget.crashWindowMs)}`, 'The last one turns the plugin off'],
    ['Uncaught errors in a row', count(budget.errorsInARow), 'The last one turns the plugin off'],
    ['Timeouts in a row', count(budget.timeoutsInARow), 'The plugin is started anew'],
    [
      'The wait before a restart',
      `${time(budget.firstBackoffMs)}, doubling to ${time(budget.longestBackoffMs)}`,
      `${time(budget.sustainedUptimeMs)} of uptime resets it`,
    ],
    ['A call waiting for a restart', time(read('lifecycle/supervisor', 'LONGEST_RESTART_WAIT_MS')), 'It fails at once'],
    ['The call log, for each caller', `${count(calls.calls)} calls`, "That caller's oldest go"],
    [
      'An input or output in the call log',
      `${characters(calls.valueLength)}; ${count(calls.agedValueLength)} after ${count(calls.recentCalls)} more calls of that caller`,
      'Cut',
    ],
    [
      "A plugin's log",
      `${count(log.entries)} entries of ${characters(log.messageLength)}, and ${log.refusals} refusals`,
      'The oldest go',
    ],
    ['Chat messages that nobody has taken', count(read('lifecycle/backlog', 'MAX_KEPT_MESSAGES')), 'The oldest go'],
    ['Workflow runs that succeeded', count(read('workflows/run-store', 'SUCCEEDED_RUNS_KEPT')), 'The oldest go'],
    ['Previews that await an answer', count(read('installs/installer', 'MAX_PENDING')), 'The oldest is dropped'],
    [
      "A plugin's README, and a picture in it",
      `${formatBytes(readme.textBytes)}, ${formatBytes(readme.pictureBytes)}`,
      'Cut; `LIMIT_EXCEEDED`',
    ],
    ["Waiting for another process's write", time(read('store/store-errors', 'BUSY_TIMEOUT_MS')), '`BUSY`'],
  ];
}

export function daemonLimits() {
  const read = readerOf('apps/host-daemon');
  return [
    ['A request to the API, other than an upload', formatBytes(read('http/app', 'MAX_BODY_BYTES')), 'Refused'],
    ['A link to an asset', time(read('http/asset-routes', 'LINK_MS')), 'It expires'],
    ["A message in the terminal's chat", characters(read('api/operations/chat', 'MAX_MESSAGE_LENGTH')), 'Refused'],
    ['Linking a chat account', time(read('chat/linking', 'LINK_TIMEOUT_MS')), 'Pair it again'],
    ['Notices for an owner who cannot be reached', count(read('chat/owner', 'MAX_UNDELIVERED')), 'The oldest go'],
  ];
}

function readerOf(dir) {
  const require = createRequire(import.meta.url);
  return (file, name) => {
    // A build leaves the output of a moved file behind, so the source must exist too.
    const value = existsSync(`${dir}/src/${file}.ts`) && require(`../../${dir}/dist/${file}.js`)[name];
    if (value) return value;
    throw new Error(`${dir}/src/${file}.ts exports no ${name}. Correct its row in scripts/reference/limit-tables.mjs.`);
  };
}

const count = (number) => number.toLocaleString('en-US');

const characters = (number) => `${count(number)} characters`;

function time(ms) {
  if (ms % 3_600_000 === 0) return `${ms / 3_600_000} h`;
  return ms % 60_000 === 0 ? `${ms / 60_000} min` : `${ms / 1000} s`;
}
