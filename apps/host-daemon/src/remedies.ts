import { type Notice, type Remedy, shellWord, type ToolResult, type Tools } from '@plugyard/core';

const LISTINGS = { plugins: 'plugins list', assets: 'assets list', sources: 'sources list', runs: 'workflow runs' };

/** What a user of the CLI does about a remedy. */
export function describeRemedy(remedy: Remedy): string {
  const run = (...words: (string | false | undefined)[]): string => `Run: plugyard ${words.filter(Boolean).join(' ')}`;
  switch (remedy.action) {
    case 'setup':
    case 'login':
    case 'disable':
    case 'pair':
      return run('plugins', remedy.action, remedy.instance);
    case 'inspect':
      return run('plugins info', remedy.instance);
    case 'show-log':
      return run('plugins logs', remedy.instance);
    case 'run-locally':
      return run('plugins remote', remedy.instance, 'off');
    case 'remove-instance':
      return run('instances remove', remedy.instance);
    case 'enable':
      return run('plugins enable', remedy.instance, remedy.unconfined && '--unconfined');
    case 'update':
      return run('plugins update', remedy.plugin);
    case 'uninstall':
      return run('plugins uninstall', remedy.plugin, remedy.purge && '--purge');
    case 'grant':
      if (!remedy.grant) return run('plugins grant', remedy.instance, '--host HOST:PORT');
      // The target comes from the plugin, and the owner may paste this line.
      return run('plugins grant', remedy.instance, `--${remedy.grant.kind}`, shellWord(remedy.grant.target));
    case 'unmask':
    case 'unbind':
      return run('secrets', remedy.action, remedy.instance, remedy.secret);
    case 'set-timeout':
      return run('tools timeout', remedy.tool, 'SECONDS');
    case 'set-tool':
      return run('tools', remedy.position, remedy.tool);
    case 'set-config':
      return run('config set', remedy.key, remedy.value ?? 'VALUE');
    case 'set-provider':
      return `${run('providers set', remedy.provider)} (for a local server, add: none --base-url URL)`;
    case 'list':
      return run(LISTINGS[remedy.of]) + (remedy.of === 'assets' ? ' (in a call, FIELD=@FILE adds a file)' : '');
    case 'export-asset':
      return run('assets export', remedy.asset, 'FILE');
    case 'answer-approval':
      return 'The user answers on the Plugyard page, or in a terminal with: plugyard approvals list';
    case 'show-approvals':
      return run('approvals list --json');
    case 'list-tools':
      return run('tools', remedy.instance);
    case 'retry':
      return `Pass --${remedy.with}${remedy.with === 'from' ? ' SOURCE' : ''}.`;
    case 'search':
    case 'scan':
    case 'init':
    case 'pack':
      return run('plugins', remedy.action);
    case 'add-source':
      return run(`sources add ${remedy.source ?? 'URL'}`);
    case 'move-key':
      return run('secrets key keyring');
    case 'check-home':
      return run('doctor');
    case 'change-home':
      return 'PLUGYARD_HOME names the home.';
    case 'stop-daemon':
      return run('stop');
    case 'start-worker':
      return run('worker --queue URL --daemon URL');
  }
}

/** `text`, followed by the command for its remedy. */
export function withCommand(text: string | undefined, remedy: Remedy | undefined): string {
  return [text, remedy && describeRemedy(remedy)].filter(Boolean).join(' ');
}

/** The same error or refusal, with the command for its remedy in its hint. */
export function hintWithCommand<T extends { hint?: string; remedy?: Remedy }>(error: T): T {
  return error.remedy ? { ...error, hint: withCommand(error.hint, error.remedy) } : error;
}

/** For callers that read only text, as models do: each result has the command for its remedy in its text. */
export function toolsWithCommands(tools: Tools): Tools {
  return { list: (caller) => tools.list(caller), call: (...args) => tools.call(...args).then(resultWithCommand) };
}

function resultWithCommand(result: ToolResult): ToolResult {
  if (!result.ok) return { ...result, error: hintWithCommand(result.error) };
  const { masked, refusal } = result;
  const worded = <T extends Notice>(notice: T): T => ({
    ...notice,
    message: withCommand(notice.message, notice.remedy),
  });
  return { ...result, ...(masked && { masked: worded(masked) }), ...(refusal && { refusal: worded(refusal) }) };
}
