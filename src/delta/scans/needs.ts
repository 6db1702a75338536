// The needs that came, went or changed, and what each did to completeness.
import { completenessFrom, creditOf, type Halves, halvesOf, type Need, withNeed } from "../../records/needs.js";
import type { Citation } from "../../records/task.js";
import { overlaps } from "../../util/span.js";
import { type Both, both, type DocsPair } from "./docs.js";
import { fateOf } from "./fate.js";
import type { Lineage } from "./operations.js";
import type { NeedChange } from "./types.js";

/** One need in the two scans, with its change if it has one. */
export interface NeedPair extends Partial<Both<Need>> {
  lineage: Lineage | undefined;
  change?: NeedChange;
}

type Blame = Pick<NeedChange, "cause" | "lost" | "edit">;
const OURS: Blame = { cause: "instrument", lost: false, edit: null };

const quotesOf = (need: Need | undefined): Citation[] => [
  ...(need?.contradictions?.flatMap(({ quotes }) => quotes) ?? []),
  ...(need?.citations ?? []),
];

const standingOf = (need: Need | undefined): string =>
  JSON.stringify([need?.state, need?.share ?? 1, need?.lacking?.toSorted() ?? []]);

/** A need's id less its name: the id of its operation. */
const operationId = ({ id, need }: Need): string => id.slice(need.length + 1);

function ofOneSide(lineage: Lineage | undefined): Blame {
  const own = lineage?.before && lineage.after ? undefined : lineage?.changes[0];
  // An operation that left is one loss, whatever needs it had.
  return { cause: own?.cause ?? (lineage ? "selection" : "instrument"), lost: false, edit: own?.edit ?? null };
}

/**
 * A need that became undetermined says nothing of the docs by itself. It is their loss only where its passage went and
 * nothing was written instead.
 */
function ofUndetermined(docs: DocsPair, before: Need): Blame {
  const gone = quotesOf(before).filter(({ quote }) => docs.shift(quote) < 0 && !docs.says("after", quote));
  if (before.state !== "stated" || gone.length === 0) return OURS;
  const edit = docs.citedEdit({ before: gone, after: [] });
  if (!docs.wrote((line) => line.trim() !== "")) return { cause: "docs", lost: true, edit };
  const facts = (docs.taskSet.before?.tasks ?? []).filter(
    ({ kind, citation }) =>
      kind === "fact" && gone.some((each) => each.page === citation.page && overlaps(each, citation)),
  );
  // The new words still hold every answer that the old ones gave.
  if (facts.length > 0 && facts.every((task) => fateOf(docs, [], task).fate === "stands")) return OURS;
  return { cause: "unsure", lost: true, edit };
}

/** It is the docs' doing only where a passage that either verdict rests on came or went, or its operation was edited. */
function ofBothSides(docs: DocsPair, need: Both<Need>, lineage: Lineage | undefined, retooled: boolean): Blame {
  const { before, after } = need;
  const cited = both((side) => quotesOf(need[side]));
  const edited = [...(lineage?.changes ?? []), ...(lineage?.parameters ?? [])].filter(({ cause }) => cause === "docs");
  const went = cited.before.some(({ quote }) => docs.shift(quote) < 0);
  const came = cited.after.some(({ quote }) => docs.shift(quote) > 0);
  // Inputs that are new and unexplained lower a share, and nothing has left.
  const isNew = (name: string): boolean =>
    edited.some(
      (each) =>
        each.change === "added" &&
        "name" in each &&
        String(each.name)
          .split(".")
          .includes(name.split(".").at(-1) ?? ""),
    );
  const lacking = after.lacking?.filter((name) => !before.lacking?.includes(name));
  const isDiluted = lacking !== undefined && after.state !== "contradicted" && lacking.every(isNew);
  const fell =
    before.state === "stated" &&
    after.state !== "not-applicable" &&
    (creditOf(after) ?? 0) < (creditOf(before) ?? 0) &&
    !isDiluted;
  if (cited.before.some(({ url }) => docs.missed("after", url))) return { cause: "fetch", lost: fell, edit: null };
  if (docs.reordered) return OURS;
  if (after.state === "undetermined") return ofUndetermined(docs, before);
  // What the earlier reading could not settle may have been so all along.
  if (before.state === "undetermined" && !came) return OURS;
  const isSpecified = !retooled && docs.edited && before.source === "spec" && after.source === "spec";
  // Whether one need applies follows from others, as credentials from authentication.
  const follows = !retooled && docs.edited && [before.state, after.state].includes("not-applicable");
  if (!(went || came || edited.length > 0 || isSpecified || follows)) return OURS;
  const edit = docs.citedEdit(cited) ?? edited[0]?.edit ?? null;
  const lost = fell && (after.state === "contradicted" ? came || went : went || edited.some((each) => each.lost));
  return { cause: "docs", lost, edit };
}

/** Completeness as a factor of the score. */
const factorOf = (halves: Halves): number => (completenessFrom(halves) ?? 100) / 100;

/**
 * `worth` is the points that all of completeness stands for. The changes are applied in turn, the docs' edits to
 * standing needs first, so that their points sum to the whole and a lone fix gains what it promised.
 */
export function needPairs(docs: DocsPair, lineages: Lineage[], retooled: boolean, worth: number | null): NeedPair[] {
  const { before, after } = docs.needs;
  if (before.length === 0 || after.length === 0) return [];
  const byId = both((side) => new Map(lineages.map((lineage) => [lineage[side]?.id, lineage])));
  const pairs = new Map<string, NeedPair>();
  for (const [side, needs] of [
    ["before", before],
    ["after", after],
  ] as const) {
    for (const need of needs) {
      const lineage = need.operation === null ? undefined : byId[side].get(operationId(need));
      const id = lineage?.after ? `${need.need}:${lineage.after.id}` : need.id;
      pairs.set(id, { ...pairs.get(id), lineage, [side]: need });
    }
  }
  const changed = [...pairs]
    .filter(([, pair]) => standingOf(pair.before) !== standingOf(pair.after))
    .map(([id, pair]) => {
      const { before: was, after: is, lineage } = pair;
      const { need, operation, reason } = (is ?? was) as Need;
      const change: Omit<NeedChange, "points"> = {
        id,
        need,
        operation,
        change: was && is ? "changed" : is ? "added" : "removed",
        before: was?.state ?? null,
        after: is?.state ?? null,
        detail: is ? reason : "The later scan does not have this need.",
        ...(was && is ? ofBothSides(docs, { before: was, after: is }, lineage, retooled) : ofOneSide(lineage)),
      };
      return { pair, change, turn: change.cause === "docs" ? Number(!(was && is)) : 2 };
    });
  let halves = halvesOf(before);
  for (const { pair, change } of changed.sort((a, b) => a.turn - b.turn)) {
    const earlier = factorOf(halves);
    halves = withNeed(withNeed(halves, pair.before, -1), pair.after);
    pair.change = { ...change, points: worth === null ? null : worth * (factorOf(halves) - earlier) };
  }
  return [...pairs.values()];
}
