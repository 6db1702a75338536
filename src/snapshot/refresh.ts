import * as fs from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { scratchPath, withScratchLock } from "../records/scratch.js";
import type { Workspace } from "../records/workspace.js";
import { DocliftError, messageOf } from "../util/errors.js";
import { fingerprint, writeFileAtomic } from "../util/files.js";
import { hashOf } from "../util/hash.js";
import { packageVersion } from "../util/package.js";
import { rename } from "../util/rename.js";
import { openDatabase, sqlText } from "./database.js";
import { feeds, inventory } from "./inventory.js";
import { createTable, load } from "./load.js";
import { SOURCES } from "./tables.js";
import { SETTLE, VIEWS } from "./views.js";

const SCHEMA = [...SOURCES.map(createTable), SETTLE, VIEWS].join("\n");

/** Some rows are worked out as they are loaded, and another release may work them out otherwise. */
const schemaHash = (): string => hashOf([SCHEMA, packageVersion()]);

/** What the database holds. It is kept beside it, so that "nothing new" is known without loading DuckDB. */
const stateSchema = z.object({
  schema: z.string(),
  database: z.string(),
  cells: z.number(),
  files: z.custom<Record<string, string>>((files) => typeof files === "object" && files !== null),
});
type State = z.output<typeof stateSchema>;

export interface SnapshotUpdate {
  path: string;
  cells: number;
  /** How many files the snapshot holds, and how many of them this update had to load. */
  files: number;
  loaded: number;
}

function databasePath(workspace: Workspace): string {
  return scratchPath(workspace, "snapshot.duckdb");
}

/** The recorded state, unless the database is missing, altered or of another schema. */
function trustedState(workspace: Workspace): State | undefined {
  try {
    const state = stateSchema.parse(JSON.parse(fs.readFileSync(scratchPath(workspace, "snapshot.json"), "utf8")));
    const sound = state.schema === schemaHash() && state.database === fingerprint(databasePath(workspace));
    return sound ? state : undefined;
  } catch {
    return undefined;
  }
}

interface Changes {
  from: "copy" | "empty";
  /** The files whose rows go, and the files to load. */
  stale: string[];
  fresh: string[];
}

/** Works on a copy and swaps it in, so a reader is never locked out and a kill leaves the old snapshot whole. */
async function build(
  workspace: Workspace,
  { from, stale, fresh }: Changes,
  limits: Record<string, string>,
): Promise<number> {
  const scratch = scratchPath(workspace, "building");
  const draft = join(scratch, "snapshot.duckdb");
  fs.rmSync(scratch, { recursive: true, force: true });
  fs.mkdirSync(scratch, { recursive: true });
  try {
    if (from === "copy") fs.copyFileSync(databasePath(workspace), draft, fs.constants.COPYFILE_FICLONE);
    const { connection, close } = await openDatabase(draft, { preserve_insertion_order: "false", ...limits });
    let cells: number;
    try {
      if (from === "empty") await connection.run(SCHEMA);
      for (const source of SOURCES) {
        const gone = stale.filter((file) => feeds(file, source)).map(sqlText);
        if (gone.length > 0) await connection.run(`DELETE FROM ${source.table} WHERE file IN (${gone.join(", ")})`);
        const files = fresh.filter((file) => feeds(file, source));
        await load(connection, source, workspace.root, files, scratch);
      }
      await connection.run(SETTLE);
      cells = Number((await connection.runAndReadAll("SELECT count(*) FROM cells")).value(0, 0));
      // Closing would checkpoint too, but would hide a full disk.
      await connection.run("CHECKPOINT");
    } finally {
      close();
    }
    rename(draft, databasePath(workspace));
    return cells;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** Left alone, DuckDB caches all that it can. Only very long cells need more than this, and then they get it. */
function buildInLittleMemory(workspace: Workspace, changes: Changes): Promise<number> {
  const threads = String(Math.min(4, availableParallelism()));
  return build(workspace, changes, { memory_limit: "400MB", threads }).catch((error: unknown) => {
    if (!/memory.limit/i.test(messageOf(error))) throw error;
    return build(workspace, changes, {});
  });
}

async function update(workspace: Workspace, before: State | undefined): Promise<State & { loaded: number }> {
  const files = inventory(workspace.root);
  const old = before?.files ?? {};
  const stale = Object.keys(old).filter((file) => old[file] !== files[file]);
  const fresh = Object.keys(files).filter((file) => old[file] !== files[file]);
  if (before && stale.length + fresh.length === 0) return { ...before, loaded: 0 };
  let cells: number;
  try {
    cells = await buildInLittleMemory(workspace, { from: before ? "copy" : "empty", stale, fresh });
  } catch (error) {
    // The old database may be damaged inside; the files are the truth.
    if (before && !(error instanceof DocliftError)) return update(workspace, undefined);
    throw error;
  }
  const state = { schema: schemaHash(), database: fingerprint(databasePath(workspace)) ?? "", cells, files };
  writeFileAtomic(scratchPath(workspace, "snapshot.json"), JSON.stringify(state));
  return { ...state, loaded: fresh.length };
}

/** Brings DuckDB up to date with the workspace's files, loading only those that changed. */
export async function refreshSnapshot(
  workspace: Workspace,
  { rebuild = false }: { rebuild?: boolean } = {},
): Promise<SnapshotUpdate> {
  const work = () => update(workspace, rebuild ? undefined : trustedState(workspace));
  const { cells, files, loaded } = await withScratchLock(workspace, "the snapshot", work, { waitMs: 600_000 });
  return { path: databasePath(workspace), cells, files: Object.keys(files).length, loaded };
}
