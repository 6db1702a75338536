import { join } from "node:path";
import { writeLines } from "../../records/lines.js";
import { writeRecord } from "../../records/record-file.js";
import type { Workspace } from "../../records/workspace.js";
import { type Snapshot, withSnapshot } from "../../snapshot/snapshot.js";
import { distinct } from "../../util/collections.js";
import { InputError, listSome } from "../../util/errors.js";
import { count } from "../../util/text.js";
import { gatherEvidence } from "../design/evidence.js";
import { drawFaults, redraw, refuseAltered } from "../design/integrity.js";
import { drawnSchema, evidenceSchema, type Plan, planSchema } from "../records.js";
import { readRulings } from "../rulings/rulings.js";
import { type Audit, FILES, openAudit, refuseIfSigned, withAudit } from "../store.js";
import { lastRegrades } from "./provenance.js";

/** New cells would show verdicts from another grader than the one that made the frame. */
async function refuseRegraded(snapshot: Snapshot, plan: Plan): Promise<void> {
  const regrades = await lastRegrades(snapshot);
  const changed = plan.scans
    .filter(({ id, regrade }) => regrades.get(id)?.number !== regrade?.number)
    .map(({ id }) => id);
  if (changed.length === 0) return;
  throw new InputError(
    `A regrade has changed verdicts in ${listSome(changed, 3)} since "${plan.id}" was drawn, so its frame is out of date. Draw a new audit with --follows ${plan.id}.`,
  );
}

/** Grows a sample to `size` units with the next tickets. The frame, the strata and every ruling stay. */
export function extendAudit(workspace: Workspace, id: string, size: number): Promise<Audit> {
  return withAudit(workspace, id, async (audit) => {
    const { folder, sample, controls, evidence } = audit;
    refuseIfSigned(audit);
    const { units } = audit.plan.frame;
    if (sample.length === units) throw new InputError(`The sample of "${id}" is already its whole frame.`);
    if (!Number.isInteger(size) || size <= sample.length) {
      throw new InputError(`The sample of "${id}" has ${count(sample.length, "unit")}. Give a larger total as --size.`);
    }
    refuseAltered(audit, drawFaults(audit));
    const ruledBefore = distinct(readRulings(audit).map(({ cell }) => cell)).length;
    const round = { size: Math.min(size, units), ruledBefore, at: workspace.now().toISOString() };
    const plan = { ...audit.plan, rounds: [...audit.plan.rounds, round] };
    const larger = redraw(folder, plan);
    const added = await withSnapshot(workspace, async (snapshot) => {
      await refuseRegraded(snapshot, plan);
      return gatherEvidence(snapshot, plan, larger.slice(sample.length));
    });
    writeLines(join(folder, FILES.evidence), evidenceSchema, [...evidence, ...added]);
    writeLines(join(folder, FILES.sample), drawnSchema, [...controls, ...larger]);
    writeRecord(join(folder, FILES.plan), planSchema, plan);
    return openAudit(workspace, id);
  });
}

/** The interval's width after the last round, as a share of its width before. It supposes that the rate stays. */
export function narrowing({ rounds, frame }: Plan): number {
  const [before = 1, after = 1] = rounds.slice(-2).map(({ size }) => 1 / size - 1 / frame.units);
  return Math.sqrt(after / before);
}
