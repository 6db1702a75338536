import type { ApiResults } from "../../score/results.js";
import type { ScoreOptions } from "../../score/score.js";
import { intraclass } from "../../stats/intraclass.js";
import { sumBy } from "../../util/collections.js";
import { fitAdjustedLift } from "../adjusted-lift.js";
import { ratesOf } from "../rates.js";
import type { WorldName } from "./worlds.js";

/** The marks that tell the worlds apart. Each is null where the data cannot show it. */
export interface Resemblance {
  /** How far closed-book replicates agree: about 0.9 in a crisp world, and 0.4 in a fuzzy one. */
  consistency: number | null;
  /** How often a known answer survives the docs: 1, or 0.75 under harm. */
  retention: number | null;
  /** How much easier to look up the better-known templates are: 0, or 0.7 in the easy world. */
  easiness: number | null;
  /** Whether enough tasks share templates for adjusted lift to use them. */
  hasTemplates: boolean;
  /** The worlds that fit these marks. Where a mark is null, both of its readings count. */
  worlds: WorldName[];
  /** Those, and the parts of `combined`: its biases partly cancel, and at other strengths they would not. */
  judgedIn: WorldName[];
}

// Each threshold lies about halfway between the worlds that it separates.
const FUZZY_BELOW = 0.7;
const HARM_BELOW = 0.88;
const EASY_ABOVE = 0.3;
const LEAST_TEMPLATES = 5;
/** Every mark rests on the answers that the model knew. */
const LEAST_KNOWN = 10;

type Fitting = "worlds" | "judgedIn";

function worldsFitting({ consistency, retention, easiness }: Omit<Resemblance, Fitting>): Pick<Resemblance, Fitting> {
  const marks: [WorldName, boolean | null][] = [
    ["fuzzy", consistency === null ? null : consistency < FUZZY_BELOW],
    ["easy", easiness === null ? null : easiness > EASY_ABOVE],
    ["harm", retention === null ? null : retention < HARM_BELOW],
  ];
  const seen = marks.filter(([, present]) => present).map(([world]) => world);
  const possible = marks.filter(([, present]) => present !== false).map(([world]) => world);
  const single = [["crisp" as const, ...possible], seen][seen.length] ?? [];
  if (possible.length < 2) return { worlds: single, judgedIn: single };
  return { worlds: [...single, "combined"], judgedIn: [...new Set([...single, ...possible]), "combined"] };
}

export function resemblance(cohort: readonly ApiResults[], options: ScoreOptions): Resemblance {
  const closed = cohort.flatMap((results) =>
    ratesOf(results, options).map(({ closedPasses, closedCells }) => ({ passes: closedPasses, trials: closedCells })),
  );
  const { retention, templateEffects } = fitAdjustedLift(cohort, options);
  const hasTemplates = templateEffects.length >= LEAST_TEMPLATES;
  // Both effects are centred, so this is the open-book effect's slope on the standardised closed-book one.
  const spread = Math.sqrt(sumBy(templateEffects, (effect) => effect.closed ** 2) / templateEffects.length);
  const slope = sumBy(templateEffects, (effect) => effect.closed * effect.open) / templateEffects.length / spread;
  const enough = sumBy(closed, ({ passes, trials }) => passes / trials) >= LEAST_KNOWN;
  const marks = {
    consistency: enough ? intraclass([closed]) : null,
    retention: enough ? retention : null,
    easiness: enough && hasTemplates && spread > 1e-6 ? slope : null,
    hasTemplates,
  };
  return { ...marks, ...worldsFitting(marks) };
}
