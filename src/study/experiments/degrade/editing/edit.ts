import type { Account } from "../../../../records/contract.js";
import type { Corpus, Doc } from "../../../../records/corpus.js";
import type { NeedName } from "../../../../records/needs.js";
import type { Citation } from "../../../../records/task.js";
import type { Random } from "../../../../stats/random.js";

/** An API's docs. The corpus gives its name, addresses and discovery; `docs` take the place of its pages. */
export interface Site {
  corpus: Corpus;
  docs: Doc[];
}

/** The unedited docs, with their contract. */
export interface Original extends Site {
  account: Account;
  /** Further names of the brand. */
  brands: readonly string[];
  random: Random;
}

export interface Edit {
  name: string;
  /** A defect should lower the score, and a harmless edit should leave it. */
  kind: "defect" | "harmless";
  /** What it does, as a sentence. */
  does: string;
  /** The edited docs, or why the edit does not apply. It never sees a score. */
  apply(original: Original): Edited | string;
}

export interface Edited extends Partial<Site> {
  docs: Doc[];
  /** What was planted, where that is one passage. */
  planted?: string;
}

/** The passages that state any of these needs. */
export const stating = ({ needs = [] }: Account, ...names: NeedName[]): Citation[] =>
  needs.filter(({ need, state }) => names.includes(need) && state === "stated").flatMap(({ citations }) => citations);

export function isUnchanged(before: readonly Doc[], after: readonly Doc[]): boolean {
  return before.length === after.length && before.every(({ text }, at) => text === after[at]?.text);
}
