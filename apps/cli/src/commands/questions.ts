import { type Answer, isJsonObject, type JsonObject, type PendingQuestion, tryOr } from '@plugyard/core';
import { type Command, InvalidArgumentError } from 'commander';
import type { Session } from '../session.js';
import { bold, dim, indent, lines, localTime } from '../terminal/layout.js';
import { oneLine, safeJson } from '../terminal/printable.js';

export function addQuestionCommands(program: Command, session: Session): void {
  const questions = program.command('questions').description("answer what the daemon's calls are asking you");
  async function answer(id: string, given: Answer): Promise<void> {
    const question = await (await session.host()).questions.answer(id, given);
    session.report(question, ({ instance }) => `Answered ${instance}.`);
  }

  questions
    .command('list')
    .alias('ls')
    .description('show the questions that are waiting')
    .action(async () => session.report(await (await session.host()).questions.list(), questionsView));

  questions
    .command('yes')
    .description('allow the host, send the form, or say that you have opened the link')
    .argument('<id>')
    .option('--content <json>', "the form's values, as an object", parseContent)
    .action((id: string, { content }: { content?: JsonObject }) => answer(id, { action: 'accept', content }));

  questions
    .command('no')
    .description('decline')
    .argument('<id>')
    .action((id: string) => answer(id, { action: 'decline' }));
}

function parseContent(text: string): JsonObject {
  // The parser's own message would quote the text.
  const content = tryOr(undefined, (): unknown => JSON.parse(text));
  if (isJsonObject(content)) return content;
  throw new InvalidArgumentError('It must be a JSON object.');
}

function questionsView(questions: PendingQuestion[]): string {
  const entries = questions.map(({ id, instance, askedAt, message, url, schema }) =>
    lines(
      `${bold(id)}  ${instance}  ${dim(localTime(askedAt))}`,
      indent(lines(oneLine(message), url && oneLine(url), schema && safeJson(schema))),
    ),
  );
  return entries.length > 0
    ? lines(entries, dim('\nAnswer with: plugyard questions yes|no ID'))
    : 'Nothing is waiting.';
}
