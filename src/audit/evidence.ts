import { FORMAT, parseRecord } from "../records/format.js";
import { traceSchema } from "../records/trace.js";
import type { Row, Snapshot } from "../snapshot/snapshot.js";
import { distinct, groupBy } from "../util/collections.js";
import { InputError } from "../util/errors.js";
import { type Drawn, type Evidence, evidenceSchema, type Plan } from "./records.js";
import { scanEvidence } from "./scan-evidence.js";

const CELLS = `
  SELECT id, scan, api, task, model, kind, template, question, expected, answer, extracted, reason, doc, attributes,
    trace::VARCHAR AS trace
  FROM cells SEMI JOIN audit_scans USING (scan, api) SEMI JOIN audit_cells USING (id)`;
const CLOSED_BOOK = `
  SELECT api, task, model, replicate, outcome, answer
  FROM cells SEMI JOIN audit_tasks USING (scan, api, task)
  WHERE condition = 'closed' ORDER BY api, task, model, replicate`;

type CellRow = Row & { id: string; scan: string; task: string; trace: string | null };

const taskOf = ({ api, task }: Row): string => JSON.stringify([api, task]);

function withoutNulls(row: Row): Row {
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null));
}

/** The ids of what must be ruled in a drawn unit. */
export function idsToRule(unit: Drawn): string[] {
  return unit.results?.noDocs ? [unit.id] : (unit.cells ?? [unit.id]);
}

/** The cells with these ids in the plan's scans, each with its task's closed-book answers. */
async function loadCells(snapshot: Snapshot, plan: Plan, ids: readonly string[]): Promise<Map<string, CellRow>> {
  const text = "VARCHAR";
  const wanted = ids.map((id) => ({ id }));
  await snapshot.addTable("audit_scans", { scan: text, api: text }, plan.apis);
  await snapshot.addTable("audit_cells", { id: text }, wanted);
  const rows = await snapshot.query<CellRow>(CELLS);
  const tasks = rows.map(({ scan, api, task }) => ({ scan, api, task }));
  await snapshot.addTable("audit_tasks", { scan: text, api: text, task: text }, tasks);
  const closed = groupBy(await snapshot.query(CLOSED_BOOK), taskOf);
  return new Map(
    rows.map((row) => [row.id, { ...row, closedBook: (closed.get(taskOf(row)) ?? []).map(withoutNulls) }]),
  );
}

/** Gathers what an auditor needs to see of each drawn unit. */
export async function gatherEvidence(snapshot: Snapshot, plan: Plan, units: readonly Drawn[]): Promise<Evidence[]> {
  const cells = await loadCells(snapshot, plan, units.flatMap(idsToRule));
  const scans = distinct([...cells.values()].map(({ scan }) => scan));
  const fromScan = new Map(scans.map((scan) => [scan, scanEvidence(snapshot.workspace, scan)]));

  function ofCell(id: string, subject: string): Row {
    const row = cells.get(id);
    if (!row) {
      throw new InputError(`The cell ${id} is in the frame but no longer in artifacts/. Restore its scan's files.`);
    }
    const trace =
      row.trace === null ? undefined : parseRecord(traceSchema, JSON.parse(row.trace), `The trace of ${id}`);
    return { ...withoutNulls(row), subject, ...(trace && fromScan.get(row.scan)?.({ task: row.task, trace })) };
  }

  function ofUnit(unit: Drawn): Row[] {
    const { id, results } = unit;
    if (!results?.noDocs) return idsToRule(unit).map((cell) => ofCell(cell, unit.control ? unit.stratum : "failure"));
    const scan = plan.apis.find(({ api }) => api === id)?.scan ?? "";
    const fetched = scanEvidence(snapshot.workspace, scan)();
    return [{ id, subject: "unreachable", scan, api: id, reason: results.noDocs.reason, closedBook: [], ...fetched }];
  }

  return units.flatMap((unit) =>
    ofUnit(unit).map((row) =>
      parseRecord(evidenceSchema, { format: FORMAT, unit: unit.id, ...row }, `The evidence for ${unit.id}`),
    ),
  );
}
