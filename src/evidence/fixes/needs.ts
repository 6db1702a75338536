// The changes that would meet the needs which the docs are known to leave unmet.

import { creditOf, type Need, type NeedName, wordingOf } from "../../records/needs.js";
import { DESCRIPTIONS, type Surface } from "../../records/surface.js";
import { groupBy } from "../../util/collections.js";
import { listSome } from "../../util/errors.js";
import { count } from "../../util/text.js";
import type { Change } from "./fix.js";

const FOLLOWERS: Partial<Record<NeedName, NeedName>> = { auth: "credentials", inputs: "meanings", purpose: "hints" };
const MOST_NAMED = 4;

/** An undetermined need is no fault of the docs, and so calls for no fix. */
const isUnmet = (need: Need): boolean => (creditOf(need) ?? 1) < 1;

/** Settling a contradiction explains no input that was unexplained. */
const met = (need: Need): Need => ({
  ...need,
  state: "stated",
  share: need.state === "contradicted" ? need.share : undefined,
});

/** The page that most of them point to. */
function commonPage(needs: readonly Need[]): string | null {
  const pages = needs.flatMap(({ page, citations }) => page ?? citations[0]?.url ?? []);
  return [...groupBy(pages, (page) => page)].sort((a, b) => b[1].length - a[1].length)[0]?.[0] ?? null;
}

/** The needs that apply only once these are met. A fix covers them too, or they would eat into its points. */
function awakened(own: readonly Need[], all: readonly Need[]): Need[] {
  // Where the lacking inputs are named, their meanings were judged already.
  const blank = own.filter(({ state, lacking }) => state === "missing" && lacking === undefined);
  const following = new Set(blank.map(({ need, operation }) => `${FOLLOWERS[need]} ${operation}`));
  return all.filter(
    ({ need, state, operation }) => state === "not-applicable" && following.has(`${need} ${operation}`),
  );
}

function named({ operation, lacking = [] }: Need): string {
  return `${operation}${lacking.length > 0 ? ` (${listSome(lacking, MOST_NAMED)})` : ""}`;
}

function changeOf(id: string, own: Need[], all: readonly Need[], surface: Surface): Change {
  const [first] = own as [Need];
  const { title, write } = wordingOf(first.need, surface);
  const operations = own.flatMap(({ operation }) => operation ?? []);
  const subject =
    operations.length === 1 ? operations[0] : count(operations.length, DESCRIPTIONS[surface].names.operation);
  const shared = {
    id,
    need: first.need,
    page: commonPage(own),
    operations,
    mended: [...own, ...awakened(own, all)].map(met),
  };
  if (first.state === "contradicted") {
    const contradictions = own.flatMap((need) => need.contradictions ?? []);
    const others = contradictions.length > 1 ? ` There are ${contradictions.length} such contradictions.` : "";
    return {
      ...shared,
      title: `Settle the contradiction on ${first.need}${operations.length > 0 ? ` in ${subject}` : ""}`,
      why: `${contradictions[0]?.reason ?? first.reason}${others}`,
      write:
        first.need === "hints"
          ? "Find out what the tool does, and correct its hint or its description. A client may run a read-only tool unasked."
          : "Find out which passage is true, and correct or delete the other.",
      contradictions,
    };
  }
  if (operations.length === 0) return { ...shared, title, why: first.reason, write };
  const why = own.length === 1 ? first.reason : `It is lacking for ${listSome(own.map(named), MOST_NAMED)}.`;
  return { ...shared, title: `${title} ${subject}`, why, write };
}

/** One for each general need, and one for all the operations that lack the same thing. */
export function needChanges(
  needs: readonly Need[],
  isCleared: (need: Need) => boolean = () => false,
  surface: Surface = "docs",
): Change[] {
  const idOf = ({ need, state }: Need): string => `${state === "contradicted" ? "conflict" : "need"}:${need}`;
  const unmet = needs.filter((need) => isUnmet(need) && !isCleared(need));
  return [...groupBy(unmet, idOf)].map(([id, own]) => changeOf(id, own, needs, surface));
}
