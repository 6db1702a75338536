// Audits of data in which people ruled on every failure, so that the true rate is known.
import { join } from "node:path";
import { tally } from "../../src/audit/conclusion/estimate.js";
import { drawSample } from "../../src/audit/design/draw.js";
import { unitSchema } from "../../src/audit/records.js";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { importResults } from "../../src/import/import.js";
import { readCells } from "../../src/records/artifacts.js";
import { readLines } from "../../src/records/lines.js";
import { kornGraubard } from "../../src/stats/korn-graubard.js";
import { groupBy, sumBy } from "../../src/util/collections.js";

const SETS = {
  evouna: { file: "evouna/cells.csv.gz", map: { api: "dataset", model: "system" }, set: { condition: "open" } },
  nq301: { file: "nq301/cells.csv", map: { model: "system" }, set: { condition: "open", api: "nq" } },
};

/** Imports a set, and gives a function that draws an audit of it. */
export async function labelledSet(workspace, dataFolder, name) {
  const { file, ...mapping } = SETS[name];
  await importResults(workspace, [join(dataFolder, file)], mapping);
  const cells = readCells(workspace, "imported");
  const labelOf = (id) => cells.get(id).attributes?.human_correct;
  const isError = (id) => labelOf(id) === "true";
  return async (id, options) => {
    const audit = await sampleAudit(workspace, id, {
      design: "cell",
      size: 200,
      seed: 1,
      frame: "failures",
      ...options,
    });
    const frame = [...readLines(join(audit.folder, "frame.jsonl"), unitSchema)];
    return { audit, isError, frame, labelled: frame.filter((unit) => labelOf(unit.id)) };
  };
}

export function rateFor({ audit: { plan }, frame, isError }, seed) {
  return kornGraubard(tally(plan.strata, drawSample(frame, plan.strata, `${seed}`, [plan.rounds[0].size]), isError));
}

/** The share of seeds, from 1 on, whose interval covers the true rate; and the interval's mean width. */
export function coverage(drawn, seeds) {
  const truth = drawn.frame.filter(({ id }) => drawn.isError(id)).length / drawn.frame.length;
  const rates = Array.from({ length: seeds }, (_, at) => rateFor(drawn, at + 1));
  const covered = rates.filter(({ low, high }) => low <= truth && truth <= high).length / seeds;
  return { covered, width: sumBy(rates, ({ low, high }) => high - low) / seeds };
}

/** The share of rulings that the strata save against a simple random sample of the same variance, allocated in proportion. */
export function saving(units, isError) {
  const spread = (own) => {
    const errors = own.filter(({ id }) => isError(id)).length;
    return errors * (1 - errors / own.length);
  };
  return 1 - sumBy(groupBy(units, (unit) => unit.stratum).values(), spread) / spread(units);
}
