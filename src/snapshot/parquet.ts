import { mkdirSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type { Workspace } from "../records/workspace.js";
import { temporarySibling } from "../util/files.js";
import { openDatabase, sqlName, sqlText } from "./database.js";
import { refreshSnapshot } from "./refresh.js";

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
    const written: string[] = [];
    for (const [view] of views.getRows() as [string][]) {
      const file = resolve(folder, `${view}.parquet`);
      const draft = temporarySibling(file);
      try {
        await connection.run(`COPY ${sqlName(view)} TO ${sqlText(draft)} (FORMAT parquet, COMPRESSION zstd)`);
        renameSync(draft, file);
      } finally {
        rmSync(draft, { force: true });
      }
      written.push(file);
    }
    return written;
  } finally {
    close();
  }
}
