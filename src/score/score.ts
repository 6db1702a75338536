import { DEFAULT_INSTRUMENT, type Instrument, type Tier } from "../records/instrument.js";
import { distinct } from "../util/collections.js";
import { count } from "../util/text.js";
import { capabilityFloor, type Floor } from "./floor.js";
import { weightedLift } from "./lift.js";
import { doubtsOf, type ProvisionalReason } from "./provisional.js";
import { type ApiResults, isOriginal, keepTasks } from "./results.js";
import { lowerMedian, passShare } from "./runs.js";
import { tasksThatAre, type Working, workOut } from "./working.js";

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
export interface ScoreLine {
  api: string;
  scan: string;
  /** What was measured; null where the results do not say. */
  surface: string | null;
  status: Status;
  /** Why there is no score, in words. */
  reason: string | null;
  fame: number | null;
  /** Like fame, raw and lift, these two leave masked twins out. */
  tasks: number;
  known: number;
  /** These two include the twins of known tasks. */
  unknown: number;
  eligible: number;
  /** The eligible tasks that are masked twins, each standing in for a known task. */
  twins: number;
  raw: number | null;
  comprehension: number | null;
  /** Comprehension by the published method, which drops known tasks and has no twins. */
  guarded: number | null;
  lift: number | null;
  gain: number | null;
  harm: number | null;
  discovery: number | null;
  /** Null where the scan has no needs, or none is determined. */
  completeness: number | null;
  /** Equal to `comprehension` where `discovery` and `completeness` are null. */
  score: number | null;
  grade: Grade | null;
  /** Why the score and its grade may not be what the docs deserve. Empty where they are firm, or absent. */
  provisional: ProvisionalReason[];
  /** The median of the characters that a browsing reader read in passed cells of eligible tasks; null where none browsed. */
  readingCost: number | null;
  floor: Floor;
  /** The reference model's open-book runs. */
  validRuns: number;
  invalidRuns: number;
  /** The replicate that gave the median. */
  referenceRun: number | null;
  guardModels: string[];
}

export interface ApiScore extends ScoreLine {
  /** Not enumerable, so JSON, tables and spreads hold the line alone. */
  readonly working: Working;
}

export function withWorking(line: ScoreLine, working: Working): ApiScore {
  return Object.defineProperty(line, "working", { value: working }) as ApiScore;
}

export function gradeOf(score: number, instrument: Instrument): Grade {
  // 0.3 × 85 + 0.7 × 85 must not miss an A by a rounding error.
  const exact = Number(score.toPrecision(12));
  return (["A", "B", "C", "D"] as const).find((letter) => exact >= instrument.grades[letter]) ?? "F";
}

/** The parts of a score that no answer moves. */
export type DocsParts = Pick<ScoreLine, "discovery" | "completeness">;

/** The one place where a score is put together. */
export function combineScore(
  { discovery, completeness }: DocsParts,
  comprehension: number,
  instrument: Instrument,
): number {
  const usable = completeness === null ? comprehension : (comprehension * completeness) / 100;
  if (discovery === null) return usable;
  return instrument.discoveryShare * discovery + (1 - instrument.discoveryShare) * usable;
}

type Coverage = Pick<
  ScoreLine,
  "tasks" | "known" | "unknown" | "eligible" | "twins" | "validRuns" | "invalidRuns" | "guardModels"
>;

/** The first status that applies. */
function statusOf(results: ApiResults, coverage: Coverage, model: string, minimum: number): [Status, string | null] {
  const { tasks, known, unknown, eligible, twins, validRuns, invalidRuns, guardModels } = coverage;
  if (results.noDocs) return [results.noDocs.status, results.noDocs.reason];
  // With no task there was nothing to ask closed-book: that is the docs' coverage, not a missing guard.
  if (guardModels.length === 0 && tasks > 0) {
    return ["unguarded", "There is no closed-book cell, so what the model already knew cannot be set aside."];
  }
  if (tasks < minimum) {
    return [
      "insufficient-coverage",
      `doclift could build too few tasks from the docs: ${tasks}, where ${minimum} must be eligible.`,
    ];
  }
  if (eligible + unknown < minimum) {
    const masked = twins > 0 ? ` even with ${count(twins, "masked twin")}` : "";
    const left = `which leaves fewer than ${minimum} to measure the docs with${masked}`;
    return ["insufficient-coverage", `Models knew ${known} of the ${tasks} tasks without the docs, ${left}.`];
  }
  if (validRuns === 0) {
    const runs = invalidRuns === 0 ? "no open-book run" : "no open-book run with a valid cell for every eligible task";
    return ["indeterminate", `${model} has ${runs}.`];
  }
  if (eligible < minimum) {
    return ["indeterminate", `Only ${eligible} tasks are eligible; ${unknown} more lack a valid closed-book cell.`];
  }
  if (results.unsearched) {
    const failed = count(results.unsearched, "failed cell");
    return ["indeterminate", `The author has yet to look for passages that permit ${failed}. Scan again with it.`];
  }
  return ["scored", null];
}

function coverageOf(results: ApiResults, working: Working, model: string): Coverage {
  const runs = results.runs.filter((run) => run.model === model && run.condition === "open");
  return {
    tasks: results.tasks.filter(isOriginal).length,
    known: tasksThatAre(working, "known").filter(isOriginal).length,
    unknown: tasksThatAre(working, "unknown").length,
    eligible: tasksThatAre(working, "eligible").length,
    twins: tasksThatAre(working, "eligible").filter((task) => !isOriginal(task)).length,
    validRuns: working.validRuns.length,
    invalidRuns: runs.length - working.validRuns.length,
    guardModels: distinct(working.guardRuns.map((run) => run.model)),
  };
}

interface Measured extends Pick<ScoreLine, "status" | "reason" | "comprehension"> {
  working: Working;
  coverage: Coverage;
}

function measure(results: ApiResults, { model, guard }: ScoreOptions, instrument: Instrument): Measured {
  const working = workOut(results, model, guard === "own", instrument);
  const coverage = coverageOf(results, working, model);
  const [status, reason] = statusOf(results, coverage, model, instrument.minimumEligible);
  const reference = status === "scored" ? working.referenceRun : undefined;
  const comprehension = reference ? 100 * (working.shares.get(reference) as number) : null;
  return { working, coverage, status, reason, comprehension };
}

/** A known task can be passed unread, so only eligible ones count. */
function readingCostOf({ read = [] }: ApiResults, working: Working, model: string): number | null {
  if (read.length === 0) return null;
  const eligible = new Set(tasksThatAre(working, "eligible").map(({ id }) => id));
  const own = read.filter((each) => each.model === model && eligible.has(each.task));
  return lowerMedian(own.map(({ characters }) => characters));
}

/** Scores one API. It is pure, so studies and audits can score altered or simulated results through it. */
export function scoreApi(results: ApiResults, options: ScoreOptions): ApiScore {
  const { tiers = new Map(), instrument = DEFAULT_INSTRUMENT } = options;
  const whole = measure(results, options, instrument);
  // Measured apart, so that no twin's cell can reach fame, raw, lift or the guarded score, not even through a run's validity.
  const originals = results.tasks.every(isOriginal)
    ? whole
    : measure(keepTasks(results, isOriginal), options, instrument);
  const { status, reason, comprehension, coverage } = whole;
  const { tasks, validRuns, rates } = originals.working;
  const working = { ...whole.working, rates };
  const parts = { discovery: results.discovery ?? null, completeness: results.completeness ?? null };
  const score = comprehension === null ? null : combineScore(parts, comprehension, instrument);
  const weights = tasks.map(({ weight }) => weight);
  const lift = weightedLift(rates, instrument.minimumHeadroom);
  const measured = coverage.known + originals.coverage.eligible;
  const ungraded = status === "docs-unreachable" ? "F" : null;

  const line: ScoreLine = {
    api: results.api,
    scan: results.scan,
    surface: results.surface ?? null,
    status,
    reason,
    fame: measured === 0 ? null : coverage.known / measured,
    raw: lowerMedian(validRuns.map((run) => 100 * passShare(run, weights))),
    comprehension,
    guarded: originals.comprehension,
    ...(lift ?? { lift: null, gain: null, harm: null }),
    ...parts,
    score,
    grade: score === null ? ungraded : gradeOf(score, instrument),
    provisional: score === null ? [] : doubtsOf(results, working).map((doubt) => doubt.reason),
    readingCost: readingCostOf(results, working, options.model),
    floor: capabilityFloor(working, tiers, instrument),
    ...coverage,
    referenceRun: status === "scored" ? (working.referenceRun?.replicate ?? null) : null,
  };
  return withWorking(line, working);
}
