import { join } from "node:path";
import { readBytes } from "../records/files.js";
import { canonicalJson, sha256 } from "../records/hash.js";
import { readLines } from "../records/lines.js";
import { drawSample } from "./draw.js";
import { idsToRule } from "./evidence.js";
import { type Drawn, type Plan, unitSchema } from "./records.js";
import { type Audit, FILES } from "./store.js";
import { countStrata } from "./strata.js";

/** Draws again from the frozen frame. */
export function redraw(folder: string, plan: Plan): Drawn[] {
  const sizes = plan.rounds.map(({ size }) => size);
  return drawSample(readLines(join(folder, FILES.frame), unitSchema), plan.strata, plan.seed, sizes);
}

/** Where an audit's files no longer follow from its frame and seed. */
export function drawFaults({ folder, plan, sample, evidence }: Audit): string[] {
  const frame = join(folder, FILES.frame);
  if (sha256(readBytes(frame)) !== plan.frame.hash) return [`${FILES.frame} no longer has the hash in ${FILES.plan}`];
  const sizes = (strata: Plan["strata"]): string[] => strata.map((s) => `${s.units} ${s.cells} ${s.name}`).sort();
  const differ = (a: unknown, b: unknown): boolean => canonicalJson(a) !== canonicalJson(b);
  const ids = evidence.map(({ id }) => id);
  return [
    differ(sizes(countStrata(readLines(frame, unitSchema))), sizes(plan.strata)) &&
      `the strata in ${FILES.plan} are not those of the frame`,
    differ(redraw(folder, plan), sample) && `${FILES.sample} is not the sample that the seed draws`,
    differ(sample.flatMap(idsToRule), ids) && `${FILES.evidence} does not hold the cells of the sample`,
  ].filter((fault) => fault !== false);
}
