import { createInterface } from 'node:readline';
import { abortWith, toErrorInfo } from '@plugyard/core';
import { openDevHost, type Reload } from '@plugyard/testing';
import { type GrantFlags, toGrantRequest } from '../commands/grants.js';
import { type Session, UsageError } from '../session.js';
import { dim, green, lines } from '../terminal/layout.js';
import { stdout } from '../terminal/output.js';
import { errorView, warningsView } from '../views/error.js';
import { logEntryView } from '../views/log.js';
import { DevPrompt } from './dev-prompt.js';
import { parseSettings } from './validate.js';

export interface DevFlags extends GrantFlags {
  set?: string[];
  build: boolean;
}

/** Without a terminal, it runs the lines on stdin and then exits. */
export async function dev(session: Session, dir: string, flags: DevFlags): Promise<void> {
  if (session.isJson) throw new UsageError('dev has no --json.', 'For a script, use: plugyard test --json');
  const settings = parseSettings(flags.set);
  let isPrompting = false;
  /** Prints above the line that is being typed. */
  const say: Session['say'] = (value, view) => {
    if (isPrompting) stdout.write('\r\u001b[2K');
    session.say(value, (shown) => withDevHints(view(shown)));
    if (isPrompting) input.prompt(true);
  };
  await using plugin = await openDevHost(dir, {
    signal: session.signal,
    build: flags.build,
    onReload: (reload) => say(reload, reloadView),
  });
  plugin.host.subscribe((event) => {
    if (event.type === 'log') say(event.entry, logEntryView);
    if (event.type === 'error') say(event.error, errorView);
  });
  for (const [key, value] of Object.entries(settings)) await plugin.set(key, String(value));
  await plugin.grant(toGrantRequest(flags));
  await plugin.reload();

  const prompt = new DevPrompt(plugin, dir, say);
  await prompt.greet();
  const input = createInterface({
    input: process.stdin,
    output: session.isInteractive ? stdout.stream : undefined,
    prompt: `${plugin.id}> `,
    completer: (line: string, done: (error: null, result: [string[], string]) => void) =>
      void prompt.complete(line).then((result) => done(null, result)),
    signal: session.signal,
  });
  let running: AbortController | undefined;
  let isOpen = true;
  input.on('close', () => (isOpen = false)).on('SIGINT', () => (running ? running.abort() : input.close()));
  const ask = (): void => {
    isPrompting = session.isInteractive && isOpen;
    if (isPrompting) input.prompt(true);
  };

  ask();
  for await (const line of input) {
    if (line.trim() === '.exit' || session.signal.aborted) break;
    isPrompting = false;
    running = new AbortController();
    const unlink = abortWith(running, session.signal);
    await prompt.run(line.trim(), running.signal).catch((error: unknown) => say(toErrorInfo(error), errorView));
    unlink();
    running = undefined;
    ask();
  }
  isPrompting = false;
  input.close();
  if (session.isInteractive) stdout.write('\n');
}

function reloadView({ durationMs, warnings, error, isBuilt }: Reload): string {
  return lines(
    warningsView(warnings),
    error
      ? [errorView(error), dim('Not loaded. The previous code, if any, keeps running.')]
      : green(`${isBuilt ? 'Built and loaded' : 'Loaded'} in ${Math.round(durationMs)} ms.`),
  );
}

/** The host's hints name commands for the owner's home, so they are reworded for the dev prompt. */
function withDevHints(text: string): string {
  return text
    .replace(/plugyard plugins grant \S+ --(host|read|write) /g, '.grant $1 ')
    .replace(/plugyard plugins setup [\w.-]+/g, '.set KEY VALUE')
    .replace(/plugyard plugins enable [\w.-]+$/gm, '.reload')
    .replace(/plugyard tools [\w.-]+$/gm, '.tools');
}
