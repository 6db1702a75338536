import { join } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import { z } from "zod";
import { LONGEST_LINE_BYTES, readLines, writeLines } from "../records/lines.js";
import { InputError, messageOf } from "../util/errors.js";
import { sqlName, sqlPath, sqlText } from "./database.js";
import type { Columns, TableSource } from "./source.js";

export function createTable(source: TableSource): string {
  const columns = Object.entries(source.columns).map(([name, type]) => `${sqlName(name)} ${type}`);
  // read_json turns a missing key into NULL, which a bare CHECK would let through.
  const check = "constraints" in source ? `, CHECK (coalesce(${source.constraints}, false))` : "";
  const view = source.view ? `CREATE VIEW ${source.view} AS SELECT * EXCLUDE (file) FROM ${source.table};` : "";
  return `CREATE TABLE ${source.table} (${columns.join(", ")}, file VARCHAR${check}); ${view}`;
}

function readJson(paths: string[], columns: Columns, options = ""): string {
  const literal = paths.map(sqlPath);
  const types = Object.entries(columns).map(([name, type]) => `${sqlText(name)}: ${sqlText(type)}`);
  return `read_json([${literal.join(", ")}], format = 'newline_delimited', hive_partitioning = false,
    columns = {${types.join(", ")}} ${options})`;
}

function* checkedRows(source: TableSource, root: string, files: string[]): Generator<object> {
  for (const file of files) {
    const path = join(root, file);
    for (const row of "rows" in source ? source.rows(path) : readLines(path, source.lines)) {
      yield { ...(row as object), file };
    }
  }
}

async function loadChecked(db: DuckDBConnection, source: TableSource, root: string, files: string[], scratch: string) {
  const staged = join(scratch, "rows.jsonl");
  writeLines(staged, z.unknown(), checkedRows(source, root, files));
  const rows = readJson(
    [staged],
    { ...source.columns, file: "VARCHAR" },
    `, maximum_object_size = ${LONGEST_LINE_BYTES}`,
  );
  await db.run(`INSERT INTO ${source.table} FROM ${rows}`);
}

/** Loads files into their table. `scratch` is a folder for staging. */
export async function load(
  db: DuckDBConnection,
  source: TableSource,
  root: string,
  files: string[],
  scratch: string,
): Promise<void> {
  if (files.length === 0) return;
  if ("rows" in source) return loadChecked(db, source, root, files, scratch);
  const paths = files.map((file) => `${root}/${file}`);
  try {
    await db.run(`INSERT INTO ${source.table}
      SELECT * EXCLUDE (filename), replace(filename[${[...root].length + 2}:], '\\', '/')
      FROM ${readJson(paths, source.columns, ", filename = true")}`);
  } catch (error) {
    if (!/^(Invalid Input|Constraint|Conversion) Error/.test(messageOf(error))) throw error;
    // A torn last line or a bad record. Only the files at fault take the slow path, which drops the one and names the other.
    const named = files.find((file) => messageOf(error).includes(`/${file}"`));
    const suspects = named ? [named] : files;
    await loadChecked(db, source, root, suspects, scratch).catch((cause: unknown) => {
      if (!(cause instanceof InputError)) throw cause;
      throw new InputError(`${cause.message} The snapshot cannot be built until that record is mended.`);
    });
    const rest = named ? files.filter((file) => file !== named) : [];
    await load(db, source, root, rest, scratch);
  }
}
