import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  errorWithData,
  formatBytes,
  noticesOf,
  PlugyardError,
  stringifyJson,
  type ToolImage,
  type ToolSuccess,
} from '@plugyard/core';
import type { CallQuery, CallRecord } from '@plugyard/host';
import { withCommand } from '@plugyard/host-daemon/remedies';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { dim, green, lines, localTime, red, table, yellow } from '../terminal/layout.js';
import { stderr, stdout } from '../terminal/output.js';
import { oneLine } from '../terminal/printable.js';
import { buildInput } from './call-input.js';
import { parseCount, withExamples } from './help.js';

export function addCallCommands(program: Command, session: Session): void {
  withExamples(
    program.command('call'),
    'plugyard call weather__forecast city=Oslo days=3',
    `plugyard call notes__tag tags=work tags=urgent filter='{"done": false}'`,
    'plugyard call my-drive__upload asset_id=@talk.mp4 path=/talks/talk.mp4',
    `plugyard call weather__forecast --input '{"city": "Oslo"}' --json`,
  )
    .summary('call a tool')
    .description('Calls a tool. Typing this is your approval, so nothing more is asked.')
    .argument('<tool>', 'ID__name, as "plugyard tools" lists it')
    .argument('[key=value...]', "read as the tool's schema says; key:=JSON for any value, key=@FILE for an asset")
    .option('--input <json>', 'the input as JSON; - reads stdin, and @FILE a file')
    .option('--save-images <dir>', "write the result's images there")
    .action(async (tool: string, words: string[], flags: { input?: string; saveImages?: string }) => {
      const host = await session.host();
      const input = await buildInput(session, tool, words, flags.input);
      const result = await host.tools.call(tool, input, {
        role: 'owner',
        name: 'cli',
        binaryAsAssets: true,
        asker: session.asker,
        ...session.watch,
      });
      if (!result.ok) throw PlugyardError.from(errorWithData(result));
      const saved =
        flags.saveImages === undefined ? undefined : await saveImages(result.images ?? [], flags.saveImages);
      if (session.isJson) return session.report(result, () => '');
      printText(session, result.text);
      session.write(extrasView(result, saved), stderr);
    });

  withExamples(
    program.command('command'),
    'plugyard command weather Oslo',
    'plugyard command weather -- --text-with-dashes',
  )
    .description("run a plugin's slash command, or list them")
    .argument('[name]')
    .argument('[text...]')
    .action(async (name: string | undefined, words: string[]) => {
      const { commands } = await session.host();
      if (name === undefined) {
        const rows = (await commands.list()).map((command) => ({ ...command, name: `/${command.name}` }));
        return session.report(
          rows,
          (all) => table(all.map((it) => [it.name, dim(it.instance), it.description])) || 'No plugin has a command.',
        );
      }
      const onReply = session.isJson ? undefined : (text: string): void => printText(session, text);
      const result = await commands.run(name, words.join(' '), { signal: session.signal, onReply });
      if (!result.ok && !session.isJson) throw PlugyardError.from(result.error);
      session.report(result, () => '');
      if (!result.ok) process.exitCode = 1;
      else if (session.isEmbedded)
        await (await import('./sign-in-callback.js')).waitForCallback(session, result.replies);
    });

  program
    .command('calls')
    .description('show the newest calls, with caller, approval, duration, input and output')
    .option('--plugin <id>', "only this plugin's")
    .option('--tool <name>', "only this tool's")
    .option('--caller <name>', "only this caller's")
    .option('--text <words>', 'only those with all these words in their name, input, output or error')
    .option('--since <time>', 'only from this time on, such as 2026-03-01T14:30')
    .option('--until <time>', 'only before this time')
    .option('--failed', 'only those that failed, which leaves out denied calls')
    .option('-n, --limit <count>', 'how many', parseCount, 20)
    .action(async ({ plugin, ...query }: CallQuery & { plugin?: string }) => {
      session.report(await (await session.host()).calls.list({ ...query, instance: plugin }), callsView);
    });
}

/** A pipe gets the text exactly. A terminal gets it with nothing in it that could control the terminal. */
export function printText(session: Session, text: string): void {
  if (stdout.isTerminal) session.say(text, String);
  else session.write(text);
}

async function saveImages(images: ToolImage[], dir: string): Promise<string[]> {
  await mkdir(dir, { recursive: true });
  const stamp = Date.now();
  return Promise.all(
    images.map(async ({ mimeType, data }, index) => {
      const file = join(dir, `image-${stamp}-${index + 1}.${mimeType.replace('image/', '')}`);
      await writeFile(file, data, 'base64');
      return file;
    }),
  );
}

function extrasView(result: ToolSuccess, saved: string[] | undefined): string {
  const { assets = [] } = result;
  return lines(
    noticesOf(result).map(({ message, remedy }) => yellow(oneLine(withCommand(message, remedy)))),
    (saved ?? []).map((file) => dim(`Wrote ${oneLine(file)}.`)),
    assets.map(({ id, name, size }) =>
      dim(`[${oneLine(name)}, ${formatBytes(size)}] To get the file, run: plugyard assets export ${id} .`),
    ),
  );
}

function callsView(calls: CallRecord[]): string {
  if (calls.length === 0) return 'No calls are logged.';
  const colours = { succeeded: green, failed: red, running: yellow, waiting: yellow, denied: dim };
  const rows = calls.toReversed().map((call) => {
    const { startedAt, tool, caller, status, durationMs, input, output, error } = call;
    return [
      localTime(startedAt),
      tool,
      oneLine(caller),
      colours[status](status),
      approvalCell(call),
      durationMs === undefined ? '' : `${Math.round(durationMs)} ms`,
      oneLine(
        `${input === null ? '(not recorded)' : stringifyJson(input)} → ${error?.message ?? stringifyJson(output) ?? ''}`,
      ).slice(0, 300),
    ];
  });
  return table(rows, ['STARTED', 'TOOL', 'CALLER', 'STATUS', 'ANSWERED BY', 'TOOK', 'INPUT → OUTPUT']);
}

function approvalCell({ alwaysAllowed, answeredBy = 'nobody', waitedMs }: CallRecord): string {
  if (alwaysAllowed) return 'always allowed';
  return waitedMs === undefined ? '' : `${oneLine(answeredBy)} (${Math.round(waitedMs / 1000)} s)`;
}
