import { type Cohort, ranked } from "../../src/score/cohort.js";
import { count, fixed, NONE, percent, textTable } from "../../src/util/text.js";

/** The JSON of `scores` and `scan`. */
export function indexJson(cohort: Cohort): object {
  const { model, simulated, notices } = cohort;
  return { model, guard: cohort.options.guard, simulated, notices, apis: ranked(cohort) };
}

export function indexText(cohort: Cohort): string {
  const scores = ranked(cohort);
  if (scores.length === 0) return 'There are no results yet. Add some with "doclift import" or "doclift scan".';
  const fetched = scores.some(({ discovery }) => discovery !== null);
  const needed = scores.some(({ completeness }) => completeness !== null);
  const masked = scores.some(({ twins }) => twins > 0);
  const rows = scores.map((api) => [
    api.api,
    api.grade ?? NONE,
    fixed(api.score),
    ...(fetched ? [fixed(api.discovery, 0)] : []),
    ...(fetched || needed ? [fixed(api.comprehension)] : []),
    ...(needed ? [fixed(api.completeness, 0)] : []),
    fixed(api.raw),
    percent(api.fame, 0),
    `${api.eligible}/${api.tasks}`,
    ...(masked ? [String(api.twins), fixed(api.guarded)] : []),
    ...[api.lift, api.gain, api.harm].map((share) => fixed(share, 2)),
    String(api.invalidRuns),
    api.status,
  ]);
  const parts = [
    ...(fetched ? ["Discovery"] : []),
    ...(fetched || needed ? ["Comprehension"] : []),
    ...(needed ? ["Completeness"] : []),
  ];
  const header = [
    "API",
    "Grade",
    "Score",
    ...parts,
    "Raw",
    "Fame",
    "Eligible",
    ...(masked ? ["Twins", "Guarded"] : []),
    "Lift",
    "Gain",
    "Harm",
    "Invalid runs",
  ];
  const scored = scores.filter(({ status }) => status === "scored");
  return [
    textTable([...header, "Status"], rows),
    "",
    `${scored.length} of ${count(scores.length, "API")} scored. Reference model: ${cohort.model ?? "none"}.`,
    ...(scored.some(({ discovery, completeness }) => discovery === null && completeness === null)
      ? ["With no corpus, the score is comprehension alone."]
      : []),
    ...(masked ? ["Eligible tasks include masked twins of known ones. Guarded is comprehension without them."] : []),
    ...cohort.notices,
  ].join("\n");
}
