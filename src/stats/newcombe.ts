// The interval of a difference, from the intervals of its two independent parts (Newcombe, 1998, Statistics in
// Medicine 17, 873–890, method 10).
import type { Interval } from "./interval.js";

export interface IntervalEstimate extends Interval {
  value: number;
}

export function differenceInterval(first: IntervalEstimate, second: IntervalEstimate): Interval {
  const difference = first.value - second.value;
  return {
    low: difference - Math.hypot(first.value - first.low, second.high - second.value),
    high: difference + Math.hypot(first.high - first.value, second.value - second.low),
  };
}
