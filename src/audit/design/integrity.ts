import { join } from "node:path";
import { readLines } from "../../records/lines.js";
import { sumBy } from "../../util/collections.js";
import { CheckError } from "../../util/errors.js";
import { readBytes } from "../../util/files.js";
import { canonicalJson, sha256 } from "../../util/hash.js";
import { type Drawn, type Plan, unitSchema } from "../records.js";
import { type Audit, FILES } from "../store.js";
import { drawControls, drawSample } from "./draw.js";
import { idsToRule } from "./evidence.js";
import { countStrata } from "./strata.js";

export const differ = (a: unknown, b: unknown): boolean => canonicalJson(a) !== canonicalJson(b);

/** Draws the sample of failures again, from the frozen frame. */
export function redraw(folder: string, plan: Plan): Drawn[] {
  const sizes = plan.rounds.map(({ size }) => size);
  return drawSample(readLines(join(folder, FILES.frame), unitSchema), plan.strata, plan.seed, sizes);
}

function controlFaults({ folder, plan, controls }: Audit): string[] {
  const path = join(folder, FILES.controlFrame);
  if (plan.controls && sha256(readBytes(path)) !== plan.controls.hash) {
    return [`${FILES.controlFrame} no longer has the hash in ${FILES.plan}`];
  }
  const drawn = plan.controls ? drawControls(readLines(path, unitSchema), plan) : [];
  return differ(drawn, controls) ? [`${FILES.sample} does not hold the controls that the seed draws`] : [];
}

/** Where an audit's files no longer follow from its frame and seed. */
export function drawFaults(audit: Audit): string[] {
  const { folder, plan, sample, controls, evidence } = audit;
  const frame = join(folder, FILES.frame);
  if (sha256(readBytes(frame)) !== plan.frame.hash) return [`${FILES.frame} no longer has the hash in ${FILES.plan}`];
  const sizes = (strata: Plan["strata"]): string[] => strata.map((s) => `${s.units} ${s.cells} ${s.name}`).sort();
  const strata = countStrata(readLines(frame, unitSchema));
  const totals = { ...plan.frame, units: sumBy(strata, (s) => s.units), cells: sumBy(strata, (s) => s.cells) };
  const ids = evidence.map(({ id }) => id);
  return [
    (differ(sizes(strata), sizes(plan.strata)) || differ(totals, plan.frame)) &&
      `the counts in ${FILES.plan} are not those of the frame`,
    differ(redraw(folder, plan), sample) && `${FILES.sample} is not the sample that the seed draws`,
    differ([...controls, ...sample].flatMap(idsToRule), ids) &&
      `${FILES.evidence} does not hold the cells of the sample`,
    ...controlFaults(audit),
  ].filter((fault) => fault !== false);
}

export function refuseAltered(audit: Audit, faults: readonly string[]): void {
  if (faults.length === 0) return;
  throw new CheckError(`${audit.folder} was altered: ${faults.join("; ")}. Restore its files from version control.`);
}
