import type { Lift, TaskRates } from "../score/lift.js";
import type { Interval } from "../stats/interval.js";
import { differenceInterval, type IntervalEstimate } from "../stats/newcombe.js";
import { paddedRatioInterval } from "../stats/padded-ratio.js";
import { effectiveSize, wilsonInterval } from "../stats/wilson.js";
import { sumBy } from "../util/collections.js";
import { resamplingUnits } from "./units.js";

export type ApiRates = TaskRates & { api: string };

const headroomOf = ({ weight, closed }: TaskRates): number => weight * (1 - closed);
const knownOf = ({ weight, closed }: TaskRates): number => weight * closed;

/** Gain is a share of what the model did not know, and harm a share of what it knew: both in units of `headroom`. */
function part(value: number, atStake: number[], headroom: number): IntervalEstimate {
  const most = sumBy(atStake, (amount) => amount) / headroom;
  if (most === 0) return { value, low: 0, high: 0 };
  const { low, high } = wilsonInterval(Math.min(value / most, 1), effectiveSize(atStake));
  return { value, low: most * low, high: most * high };
}

/** The 95% interval of a lift: over APIs where there are enough, else over tasks, given which ones were known. */
export function liftInterval(rates: readonly ApiRates[], { gain, harm }: Lift): Interval {
  const headroom = sumBy(rates, headroomOf);
  const { over, groups } = resamplingUnits(rates, ({ task }) => task.id);
  // APIs with one task each, as for a template, are no clusters.
  if (over === "tasks" || rates.length < 2 * groups.length) {
    return differenceInterval(part(gain, rates.map(headroomOf), headroom), part(harm, rates.map(knownOf), headroom));
  }
  const units = groups.map((own) => ({
    top: sumBy(own, ({ weight, open, closed }) => weight * (open - closed)),
    bottom: sumBy(own, headroomOf),
  }));
  return paddedRatioInterval(units, headroom / rates.filter(({ closed }) => closed < 1).length, [0, 0, 1, 1]);
}
