import { paragraphs } from '@plugyard/core';
import type { ScenarioResult } from './run-scenario.js';

/** A failure as text: its place and message, the diff, and the end of the log. Empty for a scenario that passed. */
export function formatFailure({ file, failure }: ScenarioResult): string {
  if (!failure) return '';
  const { line, message, diff, log = [] } = failure;
  const heading = line === undefined ? message : `${file}:${line} ${message}`;
  return paragraphs(heading, diff, log.length > 0 && `Log:\n${log.join('\n')}`);
}

/** The results as the JUnit XML that CI services read. */
export function toJUnit(suite: string, results: ScenarioResult[]): string {
  const seconds = (some: ScenarioResult[]): number => some.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000;
  const cases = results.map((result) => {
    const { name, file, failure } = result;
    const body = failure
      ? `<failure message="${escapeXml(failure.message)}">${escapeXml(formatFailure(result))}</failure>`
      : '';
    const attributes = `name="${escapeXml(name)}" classname="${escapeXml(suite)}" file="${escapeXml(file)}"`;
    return `    <testcase ${attributes} time="${seconds([result])}">${body}</testcase>`;
  });
  const totals = `tests="${results.length}" failures="${results.filter(({ ok }) => !ok).length}" time="${seconds(results)}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="${escapeXml(suite)}" ${totals}>`,
    ...cases,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

/** XML has no way to write most control characters, or half of a surrogate pair. */
function escapeXml(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
