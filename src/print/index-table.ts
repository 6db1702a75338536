import type { Ranking } from "../jobs/ranking.js";
import { type Surface, surfaceHeading, surfaceStamped } from "../records/surface.js";
import { type Cohort, ranked, surfaceOfCohort } from "../score/cohort.js";
import { nextStepOn, PROVISIONAL, PROVISIONAL_REASONS } from "../score/provisional.js";
import type { ApiScore } from "../score/score.js";
import { shownScore } from "../score/shown.js";
import { listSome } from "../util/errors.js";
import { count, fixed, NONE, percent, textTable } from "../util/text.js";

function provisionalLines(scores: ApiScore[], surface: Surface): string[] {
  const lines = PROVISIONAL_REASONS.flatMap((reason) => {
    const names = scores.flatMap(({ api, provisional }) => (provisional.includes(reason) ? api : []));
    return names.length > 0 ? `  ${listSome(names, 3)}: ${PROVISIONAL[reason].why} ${nextStepOn(reason, surface)}` : [];
  });
  return lines.length > 0 ? ["Provisional scores get no letter, and are listed after the others.", ...lines] : [];
}

type Marks = readonly Pick<Ranking["apis"][number], "api" | "surface" | "audited">[];
type Column = [label: string, isShown: boolean, value: (api: ApiScore) => string];

function rankingText(cohort: Cohort, marks: Marks, wide: boolean): string {
  const scores = ranked(cohort);
  if (scores.length === 0) return 'There are no results yet. Add some with "doclift import" or "doclift scan".';
  const fetched = scores.some(({ discovery }) => discovery !== null);
  const needed = scores.some(({ completeness }) => completeness !== null);
  const hasParts = fetched || needed;
  const masked = wide && scores.some(({ twins }) => twins > 0);
  const browsed = scores.some(({ readingCost }) => readingCost !== null);
  const overturned = new Map(
    marks.flatMap(({ api, audited }) => (audited?.startsWith("overturned") ? [[api, audited.replace("-", " ")]] : [])),
  );
  const gradeOf = ({ api, provisional, grade }: ApiScore): string => {
    const letter = provisional.length > 0 ? "provisional" : (grade ?? NONE);
    return overturned.has(api) ? `${letter} ${overturned.get(api)}` : letter;
  };
  const all: Column[] = [
    ["API", true, ({ api }) => api],
    ["Grade", true, gradeOf],
    ["Score", true, ({ score }) => shownScore(score)],
    ["Reading cost", browsed, ({ readingCost }) => readingCost?.toLocaleString("en-US") ?? NONE],
    ["Discovery", fetched, ({ discovery }) => fixed(discovery, 0)],
    ["Comprehension", hasParts, ({ comprehension }) => fixed(comprehension)],
    ["Completeness", needed, ({ completeness }) => fixed(completeness, 0)],
    ["Raw", wide || !hasParts, ({ raw }) => fixed(raw)],
    ["Fame", true, ({ fame }) => percent(fame, 0)],
    ["Eligible", wide || !hasParts, ({ eligible, tasks }) => `${eligible}/${tasks}`],
    ["Twins", masked, ({ twins }) => String(twins)],
    ["Guarded", masked, ({ guarded }) => fixed(guarded)],
    ["Lift", wide || !hasParts, ({ lift }) => fixed(lift, 2)],
    ["Gain", wide, ({ gain }) => fixed(gain, 2)],
    ["Harm", wide, ({ harm }) => fixed(harm, 2)],
    ["Invalid runs", wide || scores.some(({ invalidRuns }) => invalidRuns > 0), (api) => String(api.invalidRuns)],
    ["Status", true, ({ status }) => status],
  ];
  const columns = all.filter(([, isShown]) => isShown);
  const scored = scores.filter(({ status }) => status === "scored");
  return [
    textTable(
      columns.map(([label]) => label),
      scores.map((api) => columns.map(([, , value]) => value(api))),
    ),
    "",
    `${scored.length} of ${count(scores.length, "API")} scored. Reference model: ${cohort.model ?? "none"}.`,
    ...(scored.some(({ discovery, completeness }) => discovery === null && completeness === null)
      ? ["With no corpus, the score is comprehension alone."]
      : []),
    ...(masked ? ["Eligible tasks include masked twins of known ones. Guarded is comprehension without them."] : []),
    ...(browsed
      ? ["Reading cost is the median of the characters read to pass a task, and is no part of the score."]
      : []),
    ...(overturned.size > 0 ? ["An overturned grade would differ without the errors that an audit found."] : []),
    ...provisionalLines(scores, surfaceOfCohort(cohort)),
    ...cohort.notices,
  ].join("\n");
}

/** Each surface is ranked apart. With `wide`, every measure. Without, the score and what it is made of. */
export function indexText(
  { cohorts, apis }: Pick<Ranking, "cohorts"> & { apis: Marks },
  { wide = false }: { wide?: boolean | undefined } = {},
): string {
  const isDocs = cohorts.every((cohort) => surfaceOfCohort(cohort) === "docs");
  return cohorts
    .map((cohort) => {
      const surface = surfaceOfCohort(cohort);
      const marks = apis.filter((api) => surfaceStamped(api.surface) === surface);
      return (isDocs ? "" : `${surfaceHeading(surface)}\n`) + rankingText(cohort, marks, wide);
    })
    .join("\n\n");
}

/** The JSON of `scores` and `scan`. */
export function indexJson({ cohorts: _cohorts, ...index }: Ranking): object {
  return index;
}
