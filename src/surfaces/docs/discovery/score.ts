import { SIGNALS, type Signal, type SignalName } from "../../../records/corpus.js";
import { sumBy } from "../../../util/collections.js";

/** From 0 to 100. A blocked signal counts as absent. An unknown one leaves both sums, and with all unknown there is no score. */
export function discoveryScore(
  signals: Record<SignalName, Signal>,
  weights: Record<SignalName, number>,
): number | null {
  const checked = SIGNALS.filter((name) => signals[name].state !== "unknown");
  const possible = sumBy(checked, (name) => weights[name]);
  const earned = sumBy(checked, (name) => (signals[name].state === "found" ? weights[name] : 0));
  return possible > 0 ? (100 * earned) / possible : null;
}
