import { readLines } from "../records/lines.js";
import { rulingSchema, standingRulings } from "../records/ruling.js";
import { ANY_NAME, type TableSource } from "./source.js";

/** Each auditor's standing ruling on each cell. A file holds one auditor's, so it alone decides which stands. */
export const RULING_SOURCE: TableSource = {
  table: "stored_rulings",
  view: "rulings",
  path: ["audits", ANY_NAME, "rulings", /\.jsonl$/],
  columns: {
    audit: "VARCHAR",
    scan: "VARCHAR",
    cell: "VARCHAR",
    auditor: "VARCHAR",
    kind: "VARCHAR",
    role: "VARCHAR",
    ruling: "VARCHAR",
    cause: "VARCHAR",
    note: "VARCHAR",
    ruled_at: "TIMESTAMP",
  },
  rows: (path) => standingRulings([...readLines(path, rulingSchema)]).map((line) => ({ ...line, ruled_at: line.at })),
};
