import { PlugyardError, type Tool } from '@plugyard/core';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';
import type { InstanceRows } from '../store/instance-rows.js';
import type { Instance, ToolChoice } from './instance.js';

type ToolKey = Pick<Tool, 'instance' | 'localName'>;

/** `on` and `off` decide whether agents see a tool. `allow` lets them run it unasked, and `ask` takes that back. */
export type ToolSwitch = 'on' | 'off' | 'allow' | 'ask';

export function isSwitchedOn({ plugin, toolChoices }: Instance, localName: string): boolean {
  const { switchedOn } = plugin.toolPolicy;
  return toolChoices.get(localName)?.switchedOn ?? (switchedOn === 'all' || switchedOn.includes(localName));
}

/** "Always allow" was given to the definition that the owner knew, so it does not cover a changed one. */
export function needsApproval(
  instance: Instance,
  { tool, isChanged }: { tool: Omit<Tool, 'inputSchema'>; isChanged?: true },
): boolean {
  if (isChanged) return true;
  return tool.effects !== 'none' && !instance.toolChoices.get(tool.localName)?.alwaysAllowed;
}

export function readToolChoices(rowsOf: InstanceRows): Map<string, ToolChoice> {
  type Row = { tool: string; switched_on: number | null; always_allowed: number; timeout_seconds: number | null };
  return new Map(
    rowsOf<Row>('SELECT * FROM tool_choices ORDER BY tool').map((row) => [
      row.tool,
      {
        switchedOn: row.switched_on === null ? undefined : row.switched_on === 1,
        alwaysAllowed: row.always_allowed === 1,
        timeoutSeconds: row.timeout_seconds ?? undefined,
      },
    ]),
  );
}

interface Deps {
  database: Database;
  events: Events;
}

/** The tools change together, and each of their instances announces it once. */
export function switchTools(deps: Deps, tools: ToolKey[], position: ToolSwitch): void {
  const column = position === 'on' || position === 'off' ? 'switched_on' : 'always_allowed';
  writeChoice(deps, tools, column, Number(position === 'on' || position === 'allow'));
}

/** Without `seconds`, the tool goes back to its plugin's limit. */
export function setToolTimeout(deps: Deps, tool: Tool, seconds: number | undefined): void {
  if (seconds !== undefined && !(Number.isSafeInteger(seconds) && seconds >= 1)) {
    throw new PlugyardError('INPUT_INVALID', 'A timeout is a whole number of seconds, and at least 1.', {
      hint: "Leave it out to go back to the plugin's limit.",
    });
  }
  writeChoice(deps, [tool], 'timeout_seconds', seconds ?? null);
}

function writeChoice({ database, events }: Deps, tools: ToolKey[], column: string, value: number | null): void {
  const sql = `INSERT INTO tool_choices (instance, tool, ${column}) SELECT id, ?2, ?3 FROM instances WHERE id = ?1
    ON CONFLICT DO UPDATE SET ${column} = ?3`;
  database.commit(() => tools.forEach(({ instance, localName }) => database.run(sql, instance, localName, value)));
  for (const instance of new Set(tools.map((tool) => tool.instance))) events.emit({ type: 'changed', instance });
}

export function saveToolChoice(database: Database, instance: string, tool: string, choice: ToolChoice): void {
  const switchedOn = choice.switchedOn === undefined ? null : Number(choice.switchedOn);
  const sql =
    'REPLACE INTO tool_choices (instance, tool, switched_on, always_allowed, timeout_seconds) VALUES (?, ?, ?, ?, ?)';
  database.write(sql, instance, tool, switchedOn, Number(choice.alwaysAllowed), choice.timeoutSeconds ?? null);
}
