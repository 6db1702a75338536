import { DEFAULT_INSTRUMENT } from "../../src/records/instrument.js";
import { scoreApi } from "../../src/score/score.js";
import { SIMULATED_MODEL, simulateCohort, WORLDS } from "../../src/study/simulation/worlds.js";

export const OPTIONS = { model: SIMULATED_MODEL, guard: "all", tiers: new Map(), instrument: DEFAULT_INSTRUMENT };

/** A scored cohort, without a workspace behind it. */
export function cohortOf(all) {
  const apis = all.map((results) => ({ scan: { id: results.scan }, results, score: scoreApi(results, OPTIONS) }));
  const models = [...new Set(all.flatMap(({ runs }) => runs.map(({ model }) => model)))];
  return { model: SIMULATED_MODEL, models, options: OPTIONS, simulated: true, notices: [], apis };
}

export function simulated(world, options = {}) {
  return cohortOf(simulateCohort({ seed: 1, world: WORLDS[world], ...options }).map(({ results }) => results));
}

const OUTCOMES = { "+": "pass", "-": "fail", "?": "invalid" };

/** One API from runs written as text, such as "++-?", with a character for each task. */
export function written(api, closed, open) {
  const runs = (condition, texts) =>
    [texts].flat().map((text, at) => ({
      model: SIMULATED_MODEL,
      condition,
      replicate: at + 1,
      outcomes: [...text].map((sign) => OUTCOMES[sign]),
    }));
  const tasks = [...[open].flat()[0]].map((_, at) => ({ id: `t${String(at).padStart(2, "0")}` }));
  return { api, scan: "written", tasks, runs: [...runs("closed", closed), ...runs("open", open)] };
}

/** `passes` passes, then fails up to `length`. */
export const passing = (passes, length) => "+".repeat(passes).padEnd(length, "-");
