import { BASELINE } from "../records/ids.js";
import { type Instrument, TIERS, type Tier } from "../records/instrument.js";
import { lowerMedian, passShare } from "./runs.js";
import type { Working } from "./working.js";

export type Floor = "haiku-ready" | "sonnet-ready" | "frontier-only" | "not-agent-ready" | "indeterminate";

const FLOORS: Record<Tier, Floor> = { small: "haiku-ready", middle: "sonnet-ready", frontier: "frontier-only" };

/** The weakest tier whose median run passes enough of the eligible request tasks. */
export function capabilityFloor(
  { tasks, shares }: Working,
  tiers: ReadonlyMap<string, Tier>,
  instrument: Instrument,
): Floor {
  const requests = tasks.map(({ task, standing }) => Number(task.kind === "request" && standing === "eligible"));
  if (requests.filter(Boolean).length < instrument.floorMinimumTasks) return "indeterminate";
  const valid = [...shares.keys()].filter((run) => run.model !== BASELINE);
  for (const tier of TIERS) {
    const passed = valid.filter((run) => tiers.get(run.model) === tier).map((run) => passShare(run, requests));
    const median = lowerMedian(passed);
    if (median === null) return "indeterminate";
    if (median >= instrument.floorShare) return FLOORS[tier];
  }
  return "not-agent-ready";
}
