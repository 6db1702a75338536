import { BASELINE } from "../records/ids.js";
import { type Instrument, TIERS, type Tier } from "../records/instrument.js";
import type { Guard } from "./guard.js";
import type { ApiResults } from "./results.js";
import { isValidRun, lowerMedian, passShare } from "./runs.js";

export type Floor = "haiku-ready" | "sonnet-ready" | "frontier-only" | "not-agent-ready" | "indeterminate";

const FLOORS: Record<Tier, Floor> = { small: "haiku-ready", middle: "sonnet-ready", frontier: "frontier-only" };

/** The weakest tier whose median run passes enough of the eligible request tasks. */
export function capabilityFloor(
  results: ApiResults,
  guard: Guard,
  tiers: ReadonlyMap<string, Tier>,
  instrument: Instrument,
): Floor {
  const requests = results.tasks.map((task, at) =>
    Number(task.kind === "request" && guard.standings[at] === "eligible"),
  );
  if (requests.filter(Boolean).length < instrument.floorMinimumTasks) return "indeterminate";
  const valid = results.runs.filter(
    (run) => run.condition === "open" && run.model !== BASELINE && isValidRun(run, guard),
  );
  for (const tier of TIERS) {
    const shares = valid.filter((run) => tiers.get(run.model) === tier).map((run) => passShare(run, requests));
    const median = lowerMedian(shares);
    if (median === null) return "indeterminate";
    if (median >= instrument.floorShare) return FLOORS[tier];
  }
  return "not-agent-ready";
}
