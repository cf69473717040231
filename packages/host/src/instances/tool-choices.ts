import type { Tool } from '@plugyard/core';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';
import type { Instance, ToolChoice } from './instance.js';

/** `on` and `off` decide whether agents see a tool. `allow` lets them run it unasked, and `ask` takes that back. */
export type ToolSwitch = 'on' | 'off' | 'allow' | 'ask';

export function isSwitchedOn({ plugin, toolChoices }: Instance, localName: string): boolean {
  const { switchedOn } = plugin.toolPolicy;
  return toolChoices.get(localName)?.switchedOn ?? (switchedOn === 'all' || switchedOn.includes(localName));
}

export function needsApproval(instance: Instance, tool: Tool): boolean {
  return tool.effects !== 'none' && !instance.toolChoices.get(tool.localName)?.alwaysAllowed;
}

export function readToolChoices(database: Database, instance: string): Map<string, ToolChoice> {
  type Row = { tool: string; switched_on: number | null; always_allowed: number };
  return new Map(
    database.all<Row>('SELECT * FROM tool_choices WHERE instance = ?', instance).map((row) => [
      row.tool,
      {
        switchedOn: row.switched_on === null ? undefined : row.switched_on === 1,
        alwaysAllowed: row.always_allowed === 1,
      },
    ]),
  );
}

export function switchTool(
  { database, events }: { database: Database; events: Events },
  tool: Tool,
  position: ToolSwitch,
): void {
  const column = position === 'on' || position === 'off' ? 'switched_on' : 'always_allowed';
  database.commit(() =>
    database.run(
      `INSERT INTO tool_choices (instance, tool, ${column}) SELECT id, ?2, ?3 FROM instances WHERE id = ?1
       ON CONFLICT DO UPDATE SET ${column} = ?3`,
      tool.instance,
      tool.localName,
      Number(position === 'on' || position === 'allow'),
    ),
  );
  events.emit({ type: 'changed', instance: tool.instance });
}
