import { type JsonObject, parseJson, stringifyJson } from '@plugyard/core';
import type { Database } from '../store/database.js';
import type { InstanceRows } from '../store/instance-rows.js';
import type { ToolPin } from './instance.js';

export function readToolPins(rowsOf: InstanceRows): Map<string, ToolPin> {
  type Row = { tool: string; digest: string; read_only: number };
  const rows = rowsOf<Row>('SELECT instance, tool, digest, read_only FROM tool_pins ORDER BY tool');
  return new Map(rows.map(({ tool, digest, read_only }) => [tool, { digest, readOnly: read_only === 1 }]));
}

/** Undefined if only its digest is known. */
export function readPinnedDefinition(database: Database, instance: string, tool: string): JsonObject | undefined {
  const sql = 'SELECT definition FROM tool_pins WHERE instance = ? AND tool = ? AND definition IS NOT NULL';
  const row = database.get<{ definition: string }>(sql, instance, tool);
  return row && parseJson<JsonObject>(row.definition);
}

/** Other pins stay, since a server may list a tool only at times, or to some accounts. */
export function saveToolPins(
  database: Database,
  instance: string,
  pins: (ToolPin & { tool: string; definition?: JsonObject })[],
): void {
  if (pins.length === 0) return;
  const sql = `INSERT INTO tool_pins SELECT id, ?2, ?3, ?4, ?5 FROM instances WHERE id = ?1
    ON CONFLICT DO UPDATE SET read_only = ?4, definition = coalesce(?5, iif(digest = ?3, definition, NULL)), digest = ?3`;
  database.commit(() => {
    for (const { tool, digest, readOnly, definition } of pins)
      database.run(sql, instance, tool, digest, Number(readOnly), definition ? stringifyJson(definition) : null);
  });
}
