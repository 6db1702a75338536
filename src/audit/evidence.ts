import { groupBy } from "../records/collections.js";
import { InputError } from "../records/errors.js";
import { FORMAT, parseRecord } from "../records/format.js";
import type { Row, Snapshot } from "../snapshot/snapshot.js";
import { type Drawn, type Evidence, evidenceSchema, type Plan } from "./records.js";

const CELLS = `
  SELECT id, scan, api, task, model, kind, template, question, expected, answer, extracted, reason, doc, attributes
  FROM cells SEMI JOIN audit_scans USING (scan, api) SEMI JOIN audit_cells USING (id)`;
const CLOSED_BOOK = `
  SELECT api, task, model, replicate, outcome, answer
  FROM cells SEMI JOIN audit_tasks USING (scan, api, task)
  WHERE condition = 'closed' ORDER BY api, task, model, replicate`;

const taskOf = ({ api, task }: Row): string => JSON.stringify([api, task]);

function withoutNulls(row: Row): Row {
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null));
}

/** The ids of what must be ruled in a drawn unit. */
export function idsToRule(unit: Drawn): string[] {
  return unit.results?.noDocs ? [unit.id] : (unit.cells ?? [unit.id]);
}

/** Gathers what an auditor needs to see of each drawn unit. */
export async function gatherEvidence(snapshot: Snapshot, plan: Plan, units: readonly Drawn[]): Promise<Evidence[]> {
  const text = "VARCHAR";
  const ids = units.flatMap(idsToRule).map((id) => ({ id }));
  await snapshot.addTable("audit_scans", { scan: text, api: text }, plan.apis);
  await snapshot.addTable("audit_cells", { id: text }, ids);
  const rows = await snapshot.query(CELLS);
  const tasks = rows.map(({ scan, api, task }) => ({ scan, api, task }));
  await snapshot.addTable("audit_tasks", { scan: text, api: text, task: text }, tasks);
  const closed = groupBy(await snapshot.query(CLOSED_BOOK), taskOf);
  const cells = new Map(rows.map((row) => [row.id, row]));

  function ofCell(id: string): Row {
    const row = cells.get(id);
    if (!row) {
      throw new InputError(`The cell ${id} is in the frame but no longer in artifacts/. Restore its scan's files.`);
    }
    return { ...withoutNulls(row), subject: "failure", closedBook: (closed.get(taskOf(row)) ?? []).map(withoutNulls) };
  }

  function ofUnreachable({ id, results }: Drawn): Row {
    const scan = plan.apis.find(({ api }) => api === id)?.scan;
    return { id, subject: "unreachable", scan, api: id, reason: results?.noDocs?.reason, closedBook: [] };
  }

  return units.flatMap((unit) =>
    (unit.results?.noDocs ? [ofUnreachable(unit)] : idsToRule(unit).map(ofCell)).map((row) =>
      parseRecord(evidenceSchema, { format: FORMAT, unit: unit.id, ...row }, `The evidence for ${unit.id}`),
    ),
  );
}
