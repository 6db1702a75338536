// What became of the fixes that the earlier scan called for, and what each gained.
import type { Fix } from "../../evidence/fixes/fix.js";
import { SIGNALS, type SignalName } from "../../records/corpus.js";
import { creditOf } from "../../records/needs.js";
import { distinct, sumBy } from "../../util/collections.js";
import type { Both, DocsPair } from "./docs.js";
import { lineageOf } from "./fate.js";
import type { NeedPair } from "./needs.js";
import type { Lineage } from "./operations.js";
import type { Side } from "./side.js";
import type { CarriedTask, FixOutcome, FixState, Flip } from "./types.js";

export interface Aftermath {
  sides: Both<Side>;
  docs: DocsPair;
  lineages: Lineage[];
  needs: NeedPair[];
  flips: Flip[];
  carried: CarriedTask[];
  signalPoints: (signal: SignalName) => number;
}

/** One need, task or signal that a fix concerns. */
interface Part {
  state: FixState;
  points?: number;
}

const isRemoved = (lineage: Lineage | undefined): boolean =>
  lineage !== undefined && !lineage.after && lineage.changes[0]?.cause === "docs";

function needPart({ before, after, lineage, change }: NeedPair): Part {
  if (isRemoved(lineage)) return { state: "removed" };
  if (!before || !after || after.state === "undetermined") return { state: "unknown" };
  const [was, is] = [creditOf(before) ?? 0, creditOf(after)];
  const hasRisen = is === null || is > was;
  if (!change) return { state: "open" };
  if (change.cause !== "docs") return { state: hasRisen ? "unknown" : "open" };
  if (is === null) return { state: "removed" };
  // Settling a contradiction explains no input that was unexplained.
  const isMet = is === 1 || (before.state === "contradicted" && after.state === "stated");
  return { state: isMet ? "resolved" : hasRisen ? "partly" : "open", points: change.points ?? 0 };
}

function taskPart({ sides, docs, lineages, flips, carried }: Aftermath, id: string): Part {
  const task = docs.task("before", id);
  const asked = carried.find((each) => each.task === id);
  if (asked?.fate === "left" || (task && isRemoved(lineageOf(lineages, task, "before")))) return { state: "removed" };
  const flip = flips.find((each) => each.task === id);
  if (flip) return flip.cause === "docs" ? { state: "resolved", points: flip.points } : { state: "unknown" };
  const isAsked = asked ? asked.after && asked.fate === "stands" : sides.after.run && sides.after.eligible.has(id);
  return { state: isAsked ? "open" : "unknown" };
}

function sitePart({ sides, docs, signalPoints }: Aftermath, { need }: Fix): Part | undefined {
  const { status } = sides.after.summary;
  const signal = SIGNALS.find((each) => each === need);
  if (status === "fetch-failed") return { state: "unknown" };
  if (need === "reachable") return { state: status === "docs-unreachable" ? "open" : "resolved" };
  if (!signal) return undefined;
  const { state } = docs.corpus.after.discovery.signals[signal];
  if (state === "found") return { state: "resolved", points: signalPoints(signal) };
  return { state: state === "unknown" ? "unknown" : "open" };
}

function stateOf(parts: Part[]): FixState {
  const states = distinct(parts.map(({ state }) => state));
  if (states.length === 1) return states[0] as FixState;
  if (states.includes("resolved") || states.includes("partly")) return "partly";
  return states.includes("open") ? "open" : "unknown";
}

/** Only an edit resolves a fix: deleting its subject does not, nor does another reading or a luckier answer. */
export function fixOutcomes(fixes: readonly Fix[], aftermath: Aftermath): FixOutcome[] {
  const needs = new Map(aftermath.needs.map((pair) => [pair.before?.id, pair]));
  const isScored = aftermath.sides.before.summary.score !== null && aftermath.sides.after.summary.score !== null;
  return fixes.map((fix) => {
    const site = sitePart(aftermath, fix);
    const ofNeeds = fix.needs.flatMap((id): Part | [] => {
      const pair = needs.get(id);
      if (!pair) return { state: "unknown" };
      // A need that applies only once the fix is made is no part of it until then.
      return pair.before?.state === "not-applicable" && !pair.change ? [] : needPart(pair);
    });
    const parts = site ? [site] : [...ofNeeds, ...fix.tasks.map((id) => taskPart(aftermath, id))];
    const { id, title, points: promised, atMost } = fix;
    const gained = isScored ? sumBy(parts, ({ points }) => points ?? 0) : null;
    return { id, title, state: stateOf(parts), promised, atMost, gained };
  });
}
