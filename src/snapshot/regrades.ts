import { readRecord } from "../records/record-file.js";
import { REGRADE_FILE, type Regrade, regradeSchema } from "../records/regrade.js";
import { ANY_NAME, type Columns, type TableSource } from "./source.js";

function regradeTable(name: string, columns: Columns, rowsOf: (regrade: Regrade) => object[]): TableSource {
  return {
    table: `stored_${name}`,
    path: ["artifacts", ANY_NAME, REGRADE_FILE],
    columns: { scan: "VARCHAR", number: "INTEGER", ...columns },
    rows(path) {
      const regrade = readRecord(path, regradeSchema);
      return rowsOf(regrade).map((row) => ({ ...row, scan: regrade.scan, number: regrade.number }));
    },
  };
}

export const REGRADE_SOURCES: TableSource[] = [
  regradeTable(
    "regrades",
    {
      grader: "VARCHAR",
      cell: "VARCHAR",
      round: "INTEGER",
      before: "VARCHAR",
      outcome: "VARCHAR",
      extracted: "VARCHAR",
      reason: "VARCHAR",
      unreadable: "BOOLEAN",
      position: "INTEGER",
    },
    ({ stamp, verdicts }) => verdicts.map((verdict, position) => ({ grader: stamp.grader, ...verdict, position })),
  ),
  regradeTable("rekeyings", { task_set: "VARCHAR" }, ({ taskSet }) => (taskSet ? [{ task_set: taskSet }] : [])),
  {
    ...regradeTable(
      "permits",
      { task: "VARCHAR", cell: "VARCHAR", author: "VARCHAR", url: "VARCHAR", page: "VARCHAR", quote: "VARCHAR" },
      ({ permits = [] }) => permits.map(({ citation, ...permit }) => ({ ...permit, ...citation })),
    ),
    view: "permits",
  },
];
