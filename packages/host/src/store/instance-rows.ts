import type { Database } from './database.js';

/** Gives one instance's rows of a query that covers all instances. The query has a column named `instance`. */
export type InstanceRows = <Row>(sql: string) => Row[];

export function rowsOfOne(database: Database, id: string): InstanceRows {
  return (sql) => database.all(`SELECT * FROM (${sql}) WHERE instance = ?`, id);
}

/** For reading every instance within one transaction: each query runs once, and not once for each instance. */
export function rowsOfEach(database: Database): (id: string) => InstanceRows {
  const results = new Map<string, Map<string, unknown[]>>();
  function run(sql: string): Map<string, unknown[]> {
    const byInstance = new Map<string, unknown[]>();
    for (const row of database.all<{ instance: string }>(sql)) {
      const rows = byInstance.get(row.instance);
      if (rows) rows.push(row);
      else byInstance.set(row.instance, [row]);
    }
    results.set(sql, byInstance);
    return byInstance;
  }
  return (id) =>
    <Row>(sql: string) =>
      ((results.get(sql) ?? run(sql)).get(id) ?? []) as Row[];
}
