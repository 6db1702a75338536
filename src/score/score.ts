import { DEFAULT_INSTRUMENT, type Instrument, type Tier } from "../records/instrument.js";
import { capabilityFloor, type Floor } from "./floor.js";
import { applyGuard, type Guard, type TaskStanding } from "./guard.js";
import { taskRates, weightedLift } from "./lift.js";
import type { ApiResults } from "./results.js";
import { isValidRun, lowerMedian, passShare, taskWeight } from "./runs.js";

export type Grade = "A" | "B" | "C" | "D" | "F";
export type Status =
  "fetch-failed" | "docs-unreachable" | "unguarded" | "insufficient-coverage" | "indeterminate" | "scored";

export interface ScoreOptions {
  /** The reference model. */
  model: string;
  guard?: "all" | "own";
  tiers?: ReadonlyMap<string, Tier>;
  instrument?: Instrument;
}

/** One API's line of the index. Scores run from 0 to 100, shares from 0 to 1, and what is undefined is null. */
export interface ApiScore {
  api: string;
  scan: string;
  status: Status;
  /** Why there is no score, in words. */
  reason: string | null;
  fame: number | null;
  tasks: number;
  known: number;
  unknown: number;
  eligible: number;
  raw: number | null;
  comprehension: number | null;
  lift: number | null;
  gain: number | null;
  harm: number | null;
  discovery: number | null;
  /** Equal to `comprehension` where `discovery` is null. */
  score: number | null;
  grade: Grade | null;
  floor: Floor;
  /** The reference model's open-book runs. */
  validRuns: number;
  invalidRuns: number;
  /** The replicate that gave the median. */
  referenceRun: number | null;
  guardModels: string[];
}

export function gradeOf(score: number, instrument: Instrument): Grade {
  // 0.3 × 85 + 0.7 × 85 must not miss an A by a rounding error.
  const exact = Number(score.toPrecision(12));
  return (["A", "B", "C", "D"] as const).find((letter) => exact >= instrument.grades[letter]) ?? "F";
}

export function combineScore(discovery: number | null, comprehension: number, instrument: Instrument): number {
  if (discovery === null) return comprehension;
  return instrument.discoveryShare * discovery + (1 - instrument.discoveryShare) * comprehension;
}

export function guardFor(results: ApiResults, options: ScoreOptions): Guard {
  return applyGuard(results, options.guard === "own" ? options.model : undefined);
}

type Coverage = Pick<
  ApiScore,
  "tasks" | "known" | "unknown" | "eligible" | "validRuns" | "invalidRuns" | "guardModels"
>;

/** The first status that applies. */
function statusOf(results: ApiResults, coverage: Coverage, model: string, minimum: number): [Status, string | null] {
  const { tasks, known, unknown, eligible, validRuns, invalidRuns, guardModels } = coverage;
  if (results.noDocs) return [results.noDocs.status, results.noDocs.reason];
  // With no task there was nothing to ask closed-book: that is the docs' coverage, not a missing guard.
  if (guardModels.length === 0 && tasks > 0) {
    return ["unguarded", "There is no closed-book cell, so what the model already knew cannot be set aside."];
  }
  if (tasks < minimum) {
    return ["insufficient-coverage", `The docs yielded too few tasks: ${tasks}, where ${minimum} must be eligible.`];
  }
  if (eligible + unknown < minimum) {
    const left = `which leaves fewer than ${minimum} to measure the docs with`;
    return ["insufficient-coverage", `Models knew ${known} of the ${tasks} tasks without the docs, ${left}.`];
  }
  if (validRuns === 0) {
    const runs = invalidRuns === 0 ? "no open-book run" : "no open-book run with a valid cell for every eligible task";
    return ["indeterminate", `${model} has ${runs}.`];
  }
  if (eligible < minimum) {
    return ["indeterminate", `Only ${eligible} tasks are eligible; ${unknown} more lack a valid closed-book cell.`];
  }
  return ["scored", null];
}

/** Scores one API. It is pure, so studies and audits can score altered or simulated results through it. */
export function scoreApi(results: ApiResults, options: ScoreOptions): ApiScore {
  const { model, tiers = new Map(), instrument = DEFAULT_INSTRUMENT } = options;
  const guard = guardFor(results, options);
  const counted = (standing: TaskStanding): number => guard.standings.filter((each) => each === standing).length;
  const runs = results.runs.filter((run) => run.model === model && run.condition === "open");
  const valid = runs.filter((run) => isValidRun(run, guard));
  const coverage: Coverage = {
    tasks: results.tasks.length,
    known: counted("known"),
    unknown: counted("unknown"),
    eligible: counted("eligible"),
    validRuns: valid.length,
    invalidRuns: runs.length - valid.length,
    guardModels: guard.models,
  };
  const [status, reason] = statusOf(results, coverage, model, instrument.minimumEligible);

  const weights = results.tasks.map((task) => taskWeight(task, instrument));
  const eligibleWeights = weights.map((weight, at) => (guard.standings[at] === "eligible" ? weight : 0));
  const guarded = status === "scored" ? valid.map((run) => 100 * passShare(run, eligibleWeights)) : [];
  const comprehension = lowerMedian(guarded);
  const discovery = results.discovery ?? null;
  const score = comprehension === null ? null : combineScore(discovery, comprehension, instrument);
  const lift = weightedLift(taskRates(results, model, guard, instrument), instrument.minimumHeadroom);
  const measured = coverage.known + coverage.eligible;
  const ungraded = status === "docs-unreachable" ? "F" : null;

  return {
    api: results.api,
    scan: results.scan,
    status,
    reason,
    fame: measured === 0 ? null : coverage.known / measured,
    raw: lowerMedian(valid.map((run) => 100 * passShare(run, weights))),
    comprehension,
    ...(lift ?? { lift: null, gain: null, harm: null }),
    discovery,
    score,
    grade: score === null ? ungraded : gradeOf(score, instrument),
    floor: capabilityFloor(results, guard, tiers, instrument),
    ...coverage,
    referenceRun: valid.find((_, at) => guarded[at] === comprehension)?.replicate ?? null,
  };
}
