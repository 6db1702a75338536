// Why a score may not be what the docs deserve, and what would settle it.

import { BASELINE } from "../records/ids.js";
import { type Surface, surfaceFlag, surfaceStamped } from "../records/surface.js";
import { listSome } from "../util/errors.js";
import { count, fixed, percent } from "../util/text.js";
import type { ApiResults } from "./results.js";
import { tasksThatAre, type Working } from "./working.js";

export const PROVISIONAL_REASONS = [
  "baseline",
  "unconfirmed-keys",
  "undetermined-needs",
  "unfetched-page",
  "served-model-changed",
] as const;
export type ProvisionalReason = (typeof PROVISIONAL_REASONS)[number];

const MOST_UNDETERMINED = 0.25;

/** Each reason in general, and the next step. */
export const PROVISIONAL: Record<ProvisionalReason, { why: string; next: string }> = {
  baseline: {
    why: "The reader was baseline, which matches words and is no language model.",
    next: "Scan with a model (--model SPEC).",
  },
  "unconfirmed-keys": {
    why: "A key that counts is unconfirmed.",
    next: 'Scan with an author (--author SPEC), or review the keys with "doclift keys serve API".',
  },
  "undetermined-needs": {
    why: `More than ${percent(MOST_UNDETERMINED, 0)} of the needs are undetermined.`,
    next: 'Scan with an author (--author SPEC). If one ran, "doclift contract API --all" says what it left open.',
  },
  "unfetched-page": {
    why: "A page of the docs could not be fetched.",
    next: "Scan again once the site answers, or raise the limit that the page's receipt names.",
  },
  "served-model-changed": {
    why: "The served model changed during the scan.",
    next: "Scan again with --fresh, naming one fixed version of the model.",
  },
};

/** The next step, with its commands pointed at the surface. */
export const nextStepOn = (reason: ProvisionalReason, surface: Surface): string =>
  PROVISIONAL[reason].next.replace(/(?<="doclift [^"]*)"/, `${surfaceFlag(surface)}"`);

/** With these the scan itself went wrong, so its score passes no gate. */
export const FAULTY_SCAN: readonly ProvisionalReason[] = ["unfetched-page", "served-model-changed"];

export interface Doubt {
  reason: ProvisionalReason;
  /** With this scan's particulars. */
  why: string;
  next: string;
}

/** What makes the score of these results provisional, given that they have one. */
export function doubtsOf(results: ApiResults, working: Working): Doubt[] {
  const { undetermined = 0, leastCompleteness = null, unfetched = [], served = [] } = results;
  const model = working.referenceRun?.model;
  const eligible = tasksThatAre(working, "eligible");
  const unconfirmed = eligible.filter(({ confirmed }) => confirmed === false).length;
  // The guard's models decide which tasks count, so a change in one moves the score too.
  const changes = served
    .filter(({ names }) => names.length > 1)
    .filter((each) => each.model === model || working.guardRuns.some((run) => run.model === each.model))
    .map((each) => `${each.model} answered as ${listSome(each.names, 3)}`);
  const least = leastCompleteness === null ? "" : ` If all were missing, it would be ${fixed(leastCompleteness, 0)}.`;
  const found: Record<ProvisionalReason, string | false> = {
    baseline: model === BASELINE && PROVISIONAL.baseline.why,
    "unconfirmed-keys":
      unconfirmed > 0 &&
      `${unconfirmed} of the ${count(eligible.length, "key")} that count ${unconfirmed === 1 ? "is" : "are"} unconfirmed.`,
    "undetermined-needs":
      undetermined > MOST_UNDETERMINED + 1e-9 &&
      `${percent(undetermined, 0)} of the needs, by weight, are undetermined, and completeness leaves them out.${least}`,
    "unfetched-page":
      unfetched.length > 0 &&
      `${count(unfetched.length, "page")} of the docs could not be fetched (${listSome(unfetched, 3)}).`,
    "served-model-changed": changes.length > 0 && `The served model changed: ${changes.join("; ")}.`,
  };
  return PROVISIONAL_REASONS.flatMap((reason) => {
    const why = found[reason];
    return why ? { reason, why, next: nextStepOn(reason, surfaceStamped(results.surface ?? null)) } : [];
  });
}
