import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase, sqlText } from "../../snapshot/database.js";
import type { Columns } from "../../snapshot/source.js";
import { toJson } from "../../util/files.js";

/** Rows as a Parquet file. `select` may reshape them. One thread writes it, so the same rows give the same bytes. */
export async function toParquet(columns: Columns, rows: readonly object[], select = "*"): Promise<Uint8Array> {
  const folder = mkdtempSync(join(tmpdir(), "doclift-parquet-"));
  const [input, output] = [join(folder, "rows.jsonl"), join(folder, "rows.parquet")];
  const { connection, close } = await openDatabase(":memory:", { threads: "1" });
  try {
    writeFileSync(input, rows.map((row) => `${toJson(row)}\n`).join(""));
    const types = Object.entries(columns).map(([name, type]) => `${sqlText(name)}: ${sqlText(type)}`);
    const source = `read_json(${sqlText(input)}, format = 'newline_delimited', columns = {${types.join(", ")}})`;
    await connection.run(`COPY (SELECT ${select} FROM ${source}) TO ${sqlText(output)} (FORMAT parquet)`);
    return readFileSync(output);
  } finally {
    close();
    rmSync(folder, { recursive: true, force: true });
  }
}
