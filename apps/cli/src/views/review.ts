import { type Json, stringifyJson, truncate } from '@plugyard/core';
import type { Review, ReviewedTool, ToolDifference } from '@plugyard/host';
import { bold, dim, green, indent, lines, plural, red, table, wrap, yellow } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';
import { toolMode } from './tools.js';

const DESCRIPTION_LENGTH = 70;
const STATES = { accepted: '', new: 'new', changed: 'changed', 'now-read-only': 'now marked read-only' };

export function unaccepted({ tools }: Review): ReviewedTool[] {
  return tools.filter(({ state }) => state !== 'accepted');
}

/** Each tool that is not accepted yet, with how it would run, and the whole of every difference. */
export function reviewView(review: Review): string {
  const tools = unaccepted(review);
  const rows = tools.map((tool) => [
    tool.name,
    toolMode(tool),
    ...(review.isFirst ? [] : [yellow(STATES[tool.state])]),
    dim(truncate(oneLine(tool.description), DESCRIPTION_LENGTH)),
  ]);
  const changes = tools
    .filter(({ state }) => state === 'changed')
    .map(({ name, differences }) => {
      const body = differences?.map(differenceView) ?? 'It differs from the definition in the file that you applied.';
      return `\n${lines(bold(name), indent(lines(body)))}`;
    });
  return lines(
    `Once you accept them, these tools of ${bold(review.instance)} run as shown:`,
    indent(table(rows)),
    changes,
  );
}

/** For the end of an install, where many servers may be listed: only the names of those that would run unasked. */
export function hintsView(review: Review): string {
  const names = unaccepted(review).flatMap(({ name, readOnly }) => (readOnly ? name.replace(/^.*?__/, '') : []));
  const asking = review.tools.filter(({ asksFirst }) => asksFirst).length;
  return lines(
    `${bold(review.instance)} marks ${plural(names.length, review.isFirst ? 'tool' : 'more tool')} as read-only:`,
    indent(wrap(names.join(', '), 2)),
    asking > 0 && indent(dim(`Agents ask you before its ${plural(asking, 'other tool')}.`)),
  );
}

function differenceView({ member, before, after }: ToolDifference): string {
  const [old, now] = [linesOf(before), linesOf(after)];
  // Of a long schema, the lines that both have at the start and at the end are left out.
  while (old.length > 0 && old[0] === now[0]) [old, now].forEach((side) => side.shift());
  while (old.length > 0 && old.at(-1) === now.at(-1)) [old, now].forEach((side) => side.pop());
  return lines(
    dim(member),
    old.map((line) => red(`- ${line}`)),
    now.map((line) => green(`+ ${line}`)),
  );
}

function linesOf(value: Json | undefined): string[] {
  return value === undefined ? [] : (typeof value === 'string' ? value : stringifyJson(value, 2)).split('\n');
}
