import { SIGNALS } from "../../records/corpus.js";
import type { Instrument } from "../../records/instrument.js";
import { sumBy } from "../../util/collections.js";
import { type Both, type DocsPair, SIDES } from "./docs.js";
import type { Side } from "./side.js";
import { CAUSES, type Cause, type Flip, type SignalChange, type Split } from "./types.js";

export function signalChanges(docs: DocsPair | undefined): SignalChange[] {
  if (!docs) return [];
  const [was, is] = [docs.corpus.before.discovery.signals, docs.corpus.after.discovery.signals];
  return SIGNALS.filter((signal) => was[signal].state !== is[signal].state).map((signal) => ({
    signal,
    before: was[signal].state,
    after: is[signal].state,
    evidence: is[signal].evidence,
  }));
}

/** Comprehension's share of the score. Where only one scan has discovery, the difference is the instrument's. */
export function comprehensionShare(sides: Both<Side>, instrument: Instrument): number {
  return SIDES.every((side) => sides[side].summary.discovery !== null) ? 1 - instrument.discoveryShare : 1;
}

/** The change in discovery over the signals that both fetches could check. */
function checkedDiscoveryChange(docs: DocsPair, { discoveryWeights }: Instrument): number {
  const [was, is] = [docs.corpus.before.discovery.signals, docs.corpus.after.discovery.signals];
  const checked = SIGNALS.filter((signal) => was[signal].state !== "unknown" && is[signal].state !== "unknown");
  const gain = sumBy(
    checked,
    (signal) =>
      discoveryWeights[signal] * (Number(is[signal].state === "found") - Number(was[signal].state === "found")),
  );
  return gain === 0 ? 0 : (100 * gain) / sumBy(checked, (signal) => discoveryWeights[signal]);
}

/**
 * Splits the change in score. Tasks eligible in both scans give their points to their causes, and the rest of the
 * change in comprehension comes from the tasks that only one scan counts.
 */
export function splitChange(
  sides: Both<Side>,
  flips: Flip[],
  docs: DocsPair | undefined,
  instrument: Instrument,
): Split | null {
  const [was, is] = [sides.before.summary, sides.after.summary];
  if (was.score === null || is.score === null) return null;
  const share = comprehensionShare(sides, instrument);
  const comprehension = share * ((is.comprehension as number) - (was.comprehension as number));
  const discovery = docs ? (1 - share) * checkedDiscoveryChange(docs, instrument) : 0;
  const points = (cause: Cause): number => sumBy(flips, (flip) => (flip.cause === cause ? flip.points : 0));
  const parts = {
    ...Object.fromEntries(CAUSES.map((cause) => [cause, points(cause)])),
    discovery,
    eligibleSet: comprehension - sumBy(flips, (flip) => flip.points),
    instrument: points("instrument") + is.score - was.score - comprehension - discovery,
  };
  // What is left of a rounding error is no part.
  return Object.fromEntries(
    Object.entries(parts).map(([name, part]) => [name, Math.abs(part) < 1e-9 ? 0 : part]),
  ) as Split;
}
