import { SOURCES } from "../../src/snapshot/tables.js";

/** A script that loads a workspace's cells into a database file with DuckDB alone. */
export function bareLoad(folder) {
  const columns = Object.entries(SOURCES[0].columns).map(([name, type]) => `'${name}': '${type}'`);
  const sql = `CREATE OR REPLACE TABLE cells AS FROM read_json('${folder}/artifacts/*/cells.jsonl',
    format = 'newline_delimited', columns = {${columns}}); CHECKPOINT`;
  return `
    const { DuckDBInstance } = await import("@duckdb/node-api");
    const database = await DuckDBInstance.create(${JSON.stringify(`${folder}/bare.duckdb`)}, { preserve_insertion_order: "false" });
    await (await database.connect()).run(${JSON.stringify(sql)});
    database.closeSync();`;
}
