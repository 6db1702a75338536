import { existsSync, mkdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import type { Workspace } from "../records/workspace.js";
import { InputError } from "../util/errors.js";
import { temporarySibling } from "../util/files.js";
import { packageVersion } from "../util/package.js";
import { rename } from "../util/rename.js";
import { openDatabase, sqlName, sqlPath, sqlText } from "./database.js";
import { refreshSnapshot } from "./refresh.js";

/** An export marks its files, so that the next replaces those and nothing else. */
async function isExported(connection: DuckDBConnection, file: string): Promise<boolean> {
  const marks = `FROM parquet_kv_metadata(${sqlPath(file)}) WHERE key = 'doclift'::BLOB`;
  return connection.runAndReadAll(marks).then(
    (found) => found.currentRowCount > 0,
    () => false,
  );
}

/** Writes each of the snapshot's views to `folder` as a Parquet file, and returns their paths. */
export async function exportParquet(workspace: Workspace, folder: string): Promise<string[]> {
  const { path } = await refreshSnapshot(workspace);
  mkdirSync(folder, { recursive: true });
  const { connection, close } = await openDatabase(path, {
    access_mode: "READ_ONLY",
    preserve_insertion_order: "false",
  });
  try {
    const views = await connection.runAndReadAll(
      "SELECT view_name FROM duckdb_views() WHERE NOT internal ORDER BY ALL",
    );
    const files = (views.getRows() as [string][]).map(([view]) => ({ view, file: resolve(folder, `${view}.parquet`) }));
    for (const { file } of files) {
      if (!existsSync(file) || (await isExported(connection, file))) continue;
      throw new InputError(`${file} is not marked as doclift's export. Move or delete it, or name another folder.`);
    }
    const options = `FORMAT parquet, COMPRESSION zstd, KV_METADATA {doclift: ${sqlText(packageVersion())}}`;
    for (const { view, file } of files) {
      const draft = temporarySibling(file);
      try {
        await connection.run(`COPY ${sqlName(view)} TO ${sqlText(draft)} (${options})`);
        rename(draft, file);
      } finally {
        rmSync(draft, { force: true });
      }
    }
    return files.map(({ file }) => file);
  } finally {
    close();
  }
}
