import { createHash } from "node:crypto";
import { join } from "node:path";
import type { DuckDBMapType, DuckDBValueConverter } from "@duckdb/node-api";
import type { Workspace } from "../records/workspace.js";
import { InputError, messageOf } from "../util/errors.js";
import { hashFile, toJson } from "../util/files.js";
import { type Database, openDatabase, sqlName, sqlText } from "./database.js";
import { inventory } from "./inventory.js";
import { refreshSnapshot } from "./refresh.js";
import type { Columns } from "./source.js";

export type Row = Record<string, unknown>;
export type SqlParameter = string | number | boolean | null;

/** A read-only view of the workspace at one moment. Rows come in no order unless the query has `ORDER BY`. */
export interface Snapshot {
  readonly workspace: Workspace;
  /** Runs one statement, with `$1`, `$2`… bound to `parameters`. Values come back as plain JSON values. */
  query<T = Row>(sql: string, parameters?: SqlParameter[]): Promise<T[]>;
  /** As `query`, with the column names, which an empty result has too. */
  table(sql: string, parameters?: SqlParameter[]): Promise<{ columns: string[]; rows: Row[] }>;
  /** As `query`, a batch at a time, for results too large to hold. It cannot see tables from `addTable`. */
  stream<T = Row>(sql: string, parameters?: SqlParameter[]): AsyncIterable<T[]>;
  /** Makes computed rows available to SQL until the snapshot is closed. */
  addTable(name: string, columns: Columns, rows: readonly object[]): Promise<void>;
  /** The SHA-256 over the names and contents of the files behind the snapshot. */
  hash(): string;
  close(): void;
}

// READ_ONLY allows COPY ... TO, and without external access DuckDB still lets it write the database's own files.
const SEAL = "SET disabled_filesystems = 'LocalFileSystem'; SET lock_configuration = true";

async function openSealed(workspace: Workspace, rebuild: boolean): Promise<Database> {
  const { path } = await refreshSnapshot(workspace, { rebuild });
  const options = { access_mode: "READ_ONLY", enable_external_access: "false" };
  const database = await openDatabase(path, options).catch((error: unknown) => {
    if (rebuild) throw error;
  });
  if (!database) return openSealed(workspace, true);
  await database.connection.run(SEAL);
  return database;
}

async function plainValues(): Promise<DuckDBValueConverter<unknown>> {
  const duckdb = await import("@duckdb/node-api");
  return (value, type, convert) => {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "number") return Number.isFinite(value) ? value : null;
    if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (value instanceof duckdb.DuckDBDecimalValue) return value.toDouble();
    if (value instanceof duckdb.DuckDBMapValue) {
      const { valueType } = type as DuckDBMapType;
      return Object.fromEntries(value.entries.map((entry) => [entry.key, convert(entry.value, valueType, convert)]));
    }
    return (duckdb.JsonDuckDBValueConverter as DuckDBValueConverter<unknown>)(value, type, convert);
  };
}

function sqlError(error: unknown): unknown {
  const message = messageOf(error).replace(/^Failed to extract statements: /, "");
  if (/read-only mode|^Permission Error|configuration has been locked/.test(message)) {
    return new InputError(`The snapshot is read-only and cannot reach other files. ${message}`);
  }
  if (/^IO Error/.test(message)) {
    return new InputError(`The snapshot is damaged (${message}). Run "doclift snapshot --rebuild".`);
  }
  return new InputError(`The query failed. ${message}`);
}

function contentHash(root: string): string {
  const hash = createHash("sha256");
  for (const file of Object.keys(inventory(root))) hash.update(`${hashFile(join(root, file))}  ${file}\n`);
  return hash.digest("hex");
}

/** Refreshes the snapshot and opens it. Close it when done, or use `withSnapshot`. */
export async function openSnapshot(workspace: Workspace): Promise<Snapshot> {
  const { connection, connect, close } = await openSealed(workspace, false);
  const convert = await plainValues();
  let hash: string | undefined;
  // A connection has one pending result, so statements take turns.
  let turn: Promise<unknown> = Promise.resolve();

  function table(sql: string, parameters: SqlParameter[] = []): Promise<{ columns: string[]; rows: Row[] }> {
    const result = turn.then(async () => {
      try {
        const reader = await connection.runAndReadAll(sql, parameters.length > 0 ? parameters : undefined);
        return { columns: reader.deduplicatedColumnNames(), rows: reader.convertRowObjects(convert) };
      } catch (error) {
        throw sqlError(error);
      }
    });
    turn = result.catch(() => {});
    return result;
  }

  return {
    workspace,
    table,
    query: async <T>(sql: string, parameters?: SqlParameter[]) => (await table(sql, parameters)).rows as T[],
    async *stream<T>(sql: string, parameters?: SqlParameter[]) {
      const own = await connect();
      try {
        const result = await own.stream(sql, parameters);
        for await (const rows of result.yieldConvertedRowObjects(convert)) yield rows as T[];
      } catch (error) {
        throw sqlError(error);
      } finally {
        own.closeSync();
      }
    },
    async addTable(name, columns, rows) {
      const items = `unnest(from_json($1, ${sqlText(JSON.stringify([columns]))}))`;
      const select = `SELECT item.* FROM (SELECT ${items} AS item)`;
      await table(`CREATE OR REPLACE TEMP TABLE ${sqlName(name)} AS ${select}`, [toJson(rows)]);
    },
    hash() {
      hash ??= contentHash(workspace.root);
      return hash;
    },
    close,
  };
}

export async function withSnapshot<T>(workspace: Workspace, work: (snapshot: Snapshot) => Promise<T>): Promise<T> {
  const snapshot = await openSnapshot(workspace);
  try {
    return await work(snapshot);
  } finally {
    snapshot.close();
  }
}
