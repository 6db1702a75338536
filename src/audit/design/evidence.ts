import { type ScanPages, scanPages } from "../../evidence/fetched.js";
import { type Kin, loadKin, passRates } from "../../evidence/kin.js";
import { type CellEvidence, loadEvidence } from "../../evidence/load.js";
import { FORMAT, parseRecord } from "../../records/format.js";
import { cellKeyOf } from "../../records/ids.js";
import type { Row, Snapshot } from "../../snapshot/snapshot.js";
import { distinct } from "../../util/collections.js";
import { InputError } from "../../util/errors.js";
import { type Drawn, type Evidence, evidenceSchema, isOfNeeds, type Plan } from "../records.js";
import { needEvidence } from "./need-frame.js";

/** The ids of what must be ruled in a drawn unit. */
export function idsToRule(unit: Drawn): string[] {
  return unit.results?.noDocs ? [unit.id] : (unit.cells ?? [unit.id]);
}

/** What only doclift's own scans have: citations, passages and fetch receipts. */
function fromScan({ exchanges, trace }: CellEvidence, pages: ScanPages | undefined): Row {
  if (!trace || !pages) return { exchanges: undefined };
  const shown = exchanges.map(({ prompt, passages, ...exchange }) => ({
    ...exchange,
    question: prompt,
    passages: passages.map((passage) => ({ ...passage, url: pages.find(passage.page)?.url })),
  }));
  return { exchanges: shown.length > 0 ? shown : undefined, ...pages.fetched(exchanges) };
}

function fromKin(cell: CellEvidence, kinOf: (task: string) => Kin[]): Pick<Evidence, "closedBook" | "twin"> {
  const { task, twinOf, masks } = cell;
  const closed = kinOf(task).filter(({ condition }) => condition === "closed");
  return {
    closedBook: closed.map(({ answer, ...kin }) => ({ ...kin, answer: answer ?? undefined })),
    twin:
      twinOf === undefined
        ? undefined
        : { of: twinOf, masks, original: passRates(kinOf(twinOf)), own: passRates(kinOf(task)) },
  };
}

/** Gathers what an auditor needs to see of each drawn unit. */
export async function gatherEvidence(snapshot: Snapshot, plan: Plan, units: readonly Drawn[]): Promise<Evidence[]> {
  if (isOfNeeds(plan.frame.kind)) return needEvidence(snapshot.workspace, plan, units);
  const scans = new Map(plan.apis.map(({ api, scan }) => [api, scan]));
  const keys = units.flatMap((unit) => (unit.results?.noDocs ? [] : idsToRule(unit).map(cellKeyOf)));
  const loaded = await loadEvidence(
    snapshot,
    keys.map((key) => ({ ...key, scan: scans.get(key.api) ?? "" })),
  );
  const cells = new Map(loaded.map((cell) => [cell.id, cell]));
  const kinOf = await loadKin(snapshot, loaded);
  const pages = new Map(distinct(loaded.map(({ scan }) => scan)).map((id) => [id, scanPages(snapshot.workspace, id)]));

  function ofCell(id: string, subject: string): Row {
    const cell = cells.get(id);
    if (!cell) {
      throw new InputError(`The cell ${id} is in the frame but no longer in artifacts/. Restore its scan's files.`);
    }
    return {
      ...cell,
      subject,
      confirmed: cell.asked?.confirmed,
      permit: cell.permit && { ...cell.permit, before: cell.first },
      ...fromScan(cell, pages.get(cell.scan)),
      ...fromKin(cell, (task) => kinOf({ ...cell, task })),
    };
  }

  function ofUnit(unit: Drawn): Row[] {
    const { id, results } = unit;
    if (!results?.noDocs) return idsToRule(unit).map((cell) => ofCell(cell, unit.control ? unit.stratum : "failure"));
    const scan = scans.get(id) ?? "";
    const fetched = scanPages(snapshot.workspace, scan)?.fetched([]);
    return [{ id, subject: "unreachable", scan, api: id, reason: results.noDocs.reason, closedBook: [], ...fetched }];
  }

  return units.flatMap((unit) =>
    ofUnit(unit).map((row) =>
      parseRecord(evidenceSchema, { format: FORMAT, unit: unit.id, ...row }, `The evidence for ${unit.id}`),
    ),
  );
}
