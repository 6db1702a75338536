// What a conclusion says of needs. Their rate is never mixed with that of failed cells.
import { listSome } from "../../util/errors.js";
import { count, fixed, percent } from "../../util/text.js";
import { type Plan, provisionalApis, type Rate } from "../records.js";
import type { Conclusion, RevisedGrade } from "./conclusion.js";

type Needs = NonNullable<Conclusion["needs"]>;

function gradeSentences({ grades }: Needs, plan: Plan): (string | false)[] {
  const { design, rounds, frame } = plan;
  const provisional = provisionalApis(plan);
  const moves = (moved: RevisedGrade[], to: "dropped" | "asPasses"): string =>
    listSome(
      moved.map(({ api, before, [to]: after }) =>
        provisional.has(api)
          ? `${api} from a provisional ${fixed(before.score)} to ${fixed(after?.score ?? null)}`
          : `${api} from ${before.grade} to ${after?.grade}`,
      ),
      3,
    );
  const graded = grades.filter(({ dropped }) => dropped !== null);
  if (graded.length === 0) return ["No API that the sample reached has a grade, so none could be overturned."];
  const changed = graded.filter(({ overturned }) => overturned);
  const further = graded.filter(({ overturned, before, asPasses }) => !overturned && asPasses?.grade !== before.grade);
  const isWhole = design === "api" || (design === "cell" && rounds.at(-1)?.size === frame.units);
  return [
    `With the wrongly blamed needs left out, ${changed.length || "none"} of ${count(graded.length, "grade")} would be overturned${changed.length > 0 ? ` (${moves(changed, "dropped")})` : ""}.`,
    further.length > 0 &&
      `Counting them as stated would ${changed.length > 0 ? "also " : ""}move ${moves(further, "asPasses")}.`,
    !isWhole && "That rests on the ruled needs alone; those not ruled could overturn more.",
  ];
}

export function needSentences(
  plan: Plan,
  { needs, overturned }: Pick<Conclusion, "needs" | "overturned">,
  describe: (rate: Rate) => string,
): (string | false | undefined)[] {
  if (!needs) return [];
  const { ruled, errors, unsure, errorRate, withoutUnsure, cautious } = needs;
  if (ruled === 0) return ["The sample holds no missing or contradicted need, so it gives no rate."];
  return [
    `Of ${count(ruled, "need")} ruled, ${errors || "none"} ${errors > 1 ? "were" : "was"} wrongly blamed on the docs: ${errorRate.method === "census" ? "a rate" : "an estimated rate"} of ${describe(errorRate)}.`,
    "That is the instrument's error on needs, and says nothing of failed cells.",
    unsure > 0 && `It includes ${count(unsure, "unsure ruling")}; without, it is ${describe(withoutUnsure.errorRate)}.`,
    cautious !== null &&
      `The sample varies too little within its strata for that interval to be relied on; a cautious one is ${percent(cautious.low)} to ${percent(cautious.high)}.`,
    plan.follows &&
      `Before the correction round, the audit "${plan.follows.id}" found ${describe(plan.follows.errorRate)}; this sample was drawn afresh.`,
    ...gradeSentences(needs, plan),
    overturned !== null &&
      overturned.sampled < overturned.frame &&
      `Of all ${count(overturned.frame, "API")}, at most ${overturned.atMost} would be, at 95% confidence.`,
  ];
}
