import type { Cell, Outcome } from "../records/cell.js";
import { parseRecord } from "../records/format.js";
import type { CellKey } from "../records/ids.js";
import { traceSchema } from "../records/trace.js";
import type { Row, Snapshot } from "../snapshot/snapshot.js";

/** Names a cell within the workspace. */
export type ScanCellKey = CellKey & { scan: string };

/** What a cell was graded before any regrade. */
interface FirstVerdict {
  outcome: Outcome;
  reason: string | null;
}

/** A cell with the verdict that stands. */
export type StandingCell = Omit<Cell, "format" | "round"> & { id: string; round: number; first: FirstVerdict };

const KEY = {
  scan: "VARCHAR",
  api: "VARCHAR",
  task: "VARCHAR",
  model: "VARCHAR",
  condition: "VARCHAR",
  replicate: "INTEGER",
};

const CELLS = `
  SELECT * EXCLUDE (first_outcome, first_reason, twin_of, unreadable, doc, trace),
    {'outcome': first_outcome, 'reason': first_reason} AS first, twin_of AS "twinOf",
    nullif(unreadable, false) AS unreadable, coalesce(left(doc, $2), doc) AS doc, trace::VARCHAR AS trace
  FROM cells SEMI JOIN (SELECT unnest(from_json($1, '${JSON.stringify([KEY])}'), recursive := true))
  USING (${Object.keys(KEY).join(", ")}) ORDER BY api, scan, task, model, condition, replicate`;

function withoutNulls(row: Row): Row {
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null));
}

/** Those of the cells that exist, by API and task. `longestDoc` cuts an imported `doc`, which can be a whole site. */
export async function loadCells(
  snapshot: Snapshot,
  wanted: readonly ScanCellKey[],
  longestDoc?: number,
): Promise<StandingCell[]> {
  if (wanted.length === 0) return [];
  const rows = await snapshot.query(CELLS, [JSON.stringify(wanted, Object.keys(KEY)), longestDoc ?? null]);
  return rows.map(({ trace, ...row }) => {
    const cell = withoutNulls(row) as unknown as StandingCell;
    if (typeof trace !== "string") return cell;
    return {
      ...cell,
      trace: parseRecord(traceSchema, JSON.parse(trace), `The trace of ${cell.id} in the scan "${cell.scan}"`),
    };
  });
}
