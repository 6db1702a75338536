import { SIGNALS, type SignalName } from "../../records/corpus.js";
import type { Instrument } from "../../records/instrument.js";
import { sumBy } from "../../util/collections.js";
import { type Both, type DocsPair, SIDES } from "./docs.js";
import type { Side } from "./side.js";
import { CAUSES, type Cause, type Flip, type NeedChange, type SignalChange, type Split } from "./types.js";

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
function comprehensionShare(sides: Both<Side>, instrument: Instrument): number {
  return SIDES.every((side) => sides[side].summary.discovery !== null) ? 1 - instrument.discoveryShare : 1;
}

/**
 * What all of comprehension, and all of completeness, are worth in points. Each is valued at the other's mean over the
 * two scans, which splits the change in their product exactly. Where one scan has no needs, the factor is the instrument's.
 */
export function worthOf(
  sides: Both<Side>,
  docs: DocsPair | undefined,
  instrument: Instrument,
): { comprehension: number; completeness: number | null } {
  const [was, is] = [sides.before.summary, sides.after.summary];
  const share = comprehensionShare(sides, instrument);
  const hasNeeds = SIDES.every((side) => docs?.needs[side].length);
  const factor = hasNeeds
    ? ((was.completeness ?? 100) + (is.completeness ?? 100)) / 2
    : (was.completeness ?? is.completeness ?? 100);
  const isScored = was.comprehension !== null && is.comprehension !== null;
  return {
    comprehension: share * factor,
    completeness: isScored ? (share * ((was.comprehension ?? 0) + (is.comprehension ?? 0))) / 2 : null,
  };
}

/** What one signal did to the score. Only those count that both fetches could check. */
export function signalPoints(sides: Both<Side>, docs: DocsPair, instrument: Instrument, signal: SignalName): number {
  const [was, is] = [docs.corpus.before.discovery.signals, docs.corpus.after.discovery.signals];
  const checked = SIGNALS.filter((each) => was[each].state !== "unknown" && is[each].state !== "unknown");
  const weights = instrument.discoveryWeights;
  const gain = weights[signal] * (Number(is[signal].state === "found") - Number(was[signal].state === "found"));
  if (gain === 0 || !checked.includes(signal)) return 0;
  return ((1 - comprehensionShare(sides, instrument)) * 100 * gain) / sumBy(checked, (each) => weights[each]);
}

/**
 * Splits the change in score. Tasks asked of both versions give their points to their causes, and the rest of the
 * change in comprehension comes from the later scan counting other tasks. Needs that the docs did not move are the instrument's.
 */
export function splitChange(
  sides: Both<Side>,
  flips: Flip[],
  needs: NeedChange[],
  docs: DocsPair | undefined,
  instrument: Instrument,
): Split | null {
  const [was, is] = [sides.before.summary, sides.after.summary];
  if (was.score === null || is.score === null) return null;
  const worth = worthOf(sides, docs, instrument).comprehension;
  const comprehension = (worth * ((is.comprehension as number) - (was.comprehension as number))) / 100;
  const completeness = sumBy(needs, (need) => (need.cause === "docs" ? (need.points ?? 0) : 0));
  const discovery = docs ? sumBy(SIGNALS, (signal) => signalPoints(sides, docs, instrument, signal)) : 0;
  const points = (cause: Cause): number => sumBy(flips, (flip) => (flip.cause === cause ? flip.points : 0));
  const parts = {
    ...Object.fromEntries(CAUSES.map((cause) => [cause, points(cause)])),
    discovery,
    completeness,
    eligibleSet: comprehension - sumBy(flips, (flip) => flip.points),
    instrument: points("instrument") + is.score - was.score - comprehension - discovery - completeness,
  };
  // What is left of a rounding error is no part.
  return Object.fromEntries(
    Object.entries(parts).map(([name, part]) => [name, Math.abs(part) < 1e-9 ? 0 : part]),
  ) as Split;
}
