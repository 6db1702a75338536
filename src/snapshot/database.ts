import type { DuckDBConnection } from "@duckdb/node-api";

export interface Database {
  connection: DuckDBConnection;
  /** A further connection, which the caller closes. */
  connect(): Promise<DuckDBConnection>;
  close(): void;
}

// Nothing is downloaded, and the file stays readable by other DuckDB releases.
const OFFLINE = {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  storage_compatibility_version: "v1.4.0",
};

export async function openDatabase(path: string, options: Record<string, string>): Promise<Database> {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const instance = await DuckDBInstance.create(path, { ...OFFLINE, ...options });
  const connection = await instance.connect();
  return {
    connection,
    connect: () => instance.connect(),
    close() {
      connection.closeSync();
      instance.closeSync();
    },
  };
}

export function sqlText(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

export function sqlName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** DuckDB takes every path that it reads for a glob. */
export function sqlPath(path: string): string {
  return sqlText(path.replace(/[[*?]/g, "[$&]"));
}
