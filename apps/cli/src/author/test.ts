import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { PlugyardError } from '@plugyard/core';
import { loadManifest } from '@plugyard/manifest-schema';
import { findScenarios, formatFailure, runScenario, type ScenarioResult, toJUnit } from '@plugyard/testing';
import { type GrantFlags, toGrantRequest } from '../commands/grants.js';
import type { Session } from '../session.js';
import { dim, green, indent, lines, red } from '../terminal/layout.js';
import { parseSettings } from './validate.js';

export interface TestFlags extends GrantFlags {
  set?: string[];
  only?: string;
  junit?: string;
}

export async function test(session: Session, dir: string, flags: TestFlags): Promise<void> {
  const { set, only = '', junit } = flags;
  const { plugin } = await loadManifest(dir);
  const files = findScenarios(dir).filter((file) => basename(file).includes(only));
  if (files.length === 0) {
    throw new PlugyardError(
      'NOT_FOUND',
      `No scenario matches ${join(dir, 'scenarios', only ? `*${only}*.yaml` : '*.yaml')}.`,
      {
        hint: 'Write one, or make some calls in "plugyard dev" and type .save NAME.',
      },
    );
  }
  const settings = parseSettings(set);
  const scenarios: ScenarioResult[] = [];
  for (const file of files) {
    const result = await runScenario(dir, file, { settings, grants: toGrantRequest(flags), signal: session.signal });
    session.say(result, resultView);
    scenarios.push(result);
  }
  if (junit !== undefined) {
    await mkdir(dirname(junit), { recursive: true });
    await writeFile(junit, toJUnit(plugin.id, scenarios));
  }
  const failed = scenarios.filter(({ ok }) => !ok).length;
  session.report(
    { ok: failed === 0, scenarios },
    () => `\n${scenarios.length - failed} passed${failed > 0 ? `, ${red(`${failed} failed`)}` : ''}.`,
  );
  if (failed > 0) process.exitCode = 1;
}

function resultView(result: ScenarioResult): string {
  const coloured = formatFailure(result).replace(/^[-+] .*/gm, (line) =>
    line.startsWith('-') ? green(line) : red(line),
  );
  return lines(
    `${result.ok ? green('✓') : red('✗')} ${result.name} ${dim(`(${result.durationMs} ms)`)}`,
    indent(indent(lines(coloured, result.failure?.diff && dim('\n- expected, + received')))),
  );
}
