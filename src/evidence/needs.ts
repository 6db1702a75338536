// What a profile says of a scan's needs. Only `missing` and `contradicted` are laid at the docs' door.
import { creditOf, type Need } from "../records/needs.js";
import { groupBy } from "../util/collections.js";
import { count } from "../util/text.js";

/** A need's state, but a need that is stated for only some inputs is told apart. */
export const stateOf = (need: Need): Need["state"] | "partly stated" =>
  need.state === "stated" && creditOf(need) !== 1 ? "partly stated" : need.state;

export type ShownState = ReturnType<typeof stateOf>;

/** The docs' faults first. */
export const SHOWN_STATES: ShownState[] = [
  "contradicted",
  "missing",
  "partly stated",
  "stated",
  "undetermined",
  "not-applicable",
];

/** The needs in each state that has any. */
export function byState(needs: readonly Need[]): [ShownState, Need[]][] {
  return [...groupBy(needs, stateOf)].sort(([a], [b]) => SHOWN_STATES.indexOf(a) - SHOWN_STATES.indexOf(b));
}

/** The operations' needs, by name. */
export function operationNeeds(needs: readonly Need[]): [Need["need"], Need[]][] {
  const own = needs.filter(({ operation }) => operation !== null);
  return [...groupBy(own, ({ need }) => need)];
}

/** How much of the list completeness rests on. Undefined where it rests on all that applies. */
export function describeSettled(needs: readonly Need[]): string | undefined {
  const applying = needs.filter(({ state }) => state !== "not-applicable");
  const settled = applying.filter(({ state }) => state !== "undetermined").length;
  return settled < applying.length
    ? `on the ${settled} of ${count(applying.length, "need")} that were settled`
    : undefined;
}
