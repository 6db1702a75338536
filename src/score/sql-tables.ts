import type { Snapshot } from "../snapshot/snapshot.js";
import type { Cohort } from "./cohort.js";

const SCORES = {
  api: "VARCHAR",
  scan: "VARCHAR",
  model: "VARCHAR",
  status: "VARCHAR",
  fame: "DOUBLE",
  tasks: "INTEGER",
  known: "INTEGER",
  unknown: "INTEGER",
  eligible: "INTEGER",
  raw: "DOUBLE",
  comprehension: "DOUBLE",
  lift: "DOUBLE",
  gain: "DOUBLE",
  harm: "DOUBLE",
  discovery: "DOUBLE",
  score: "DOUBLE",
  grade: "VARCHAR",
  floor: "VARCHAR",
  valid_runs: "INTEGER",
  invalid_runs: "INTEGER",
  reference_run: "INTEGER",
  twins: "INTEGER",
  guarded: "DOUBLE",
  surface: "VARCHAR",
  completeness: "DOUBLE",
  provisional: "VARCHAR[]",
  reading_cost: "INTEGER",
};
const STANDINGS = {
  scan: "VARCHAR",
  api: "VARCHAR",
  task: "VARCHAR",
  standing: "VARCHAR",
  twin_of: "VARCHAR",
};

/**
 * Gives a query the tables `scores` and `standings` where it names them. They depend on the reference model and the
 * settings, so they are computed by the scoring code and never stored.
 */
export async function addScoreTables(
  snapshot: Snapshot,
  sql: string,
  cohortsOf: () => Promise<readonly Cohort[]>,
): Promise<void> {
  const [scores, standings] = [/\bscores\b/i.test(sql), /\bstandings\b/i.test(sql)];
  if (!scores && !standings) return;
  const apis = (await cohortsOf()).flatMap(({ apis: own, model }) => own.map(({ score }) => ({ score, model })));
  if (scores) {
    const rows = apis.map(({ score, model }) => ({
      ...score,
      model,
      valid_runs: score.validRuns,
      invalid_runs: score.invalidRuns,
      reading_cost: score.readingCost,
      reference_run: score.referenceRun,
    }));
    await snapshot.addTable("scores", SCORES, rows);
  }
  if (standings) {
    const rows = apis.flatMap(({ score: { scan, api, working } }) =>
      working.tasks.map(({ task, standing }) => ({ scan, api, task: task.id, twin_of: task.twinOf, standing })),
    );
    await snapshot.addTable("standings", STANDINGS, rows);
  }
}
