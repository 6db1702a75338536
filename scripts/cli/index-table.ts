import { clearedByAudits } from "../../src/audit/cleared.js";
import { loadFixes } from "../../src/evidence/fixes/load.js";
import { type Cohort, compareScores, ranked } from "../../src/score/cohort.js";
import { PROVISIONAL, PROVISIONAL_REASONS } from "../../src/score/provisional.js";
import type { ApiScore } from "../../src/score/score.js";
import type { Snapshot } from "../../src/snapshot/snapshot.js";
import { listSome } from "../../src/util/errors.js";
import { count, fixed, NONE, percent, textTable } from "../../src/util/text.js";

/** The JSON of `scores` and `scan`. */
export async function indexJson(snapshot: Snapshot, cohort: Cohort): Promise<object> {
  const { model, simulated, notices, apis, options } = cohort;
  const fixes = await loadFixes(snapshot, apis, options, clearedByAudits(snapshot.workspace));
  const lines = apis.map(({ score }, at) => ({ ...score, fixes: fixes[at] })).sort(compareScores);
  return { model, guard: options.guard, simulated, notices, apis: lines };
}

function provisionalLines(scores: ApiScore[]): string[] {
  const lines = PROVISIONAL_REASONS.flatMap((reason) => {
    const names = scores.flatMap(({ api, provisional }) => (provisional.includes(reason) ? api : []));
    return names.length > 0 ? `  ${listSome(names, 3)}: ${PROVISIONAL[reason].why} ${PROVISIONAL[reason].next}` : [];
  });
  return lines.length > 0 ? ["Provisional scores get no letter, and are listed after the others.", ...lines] : [];
}

export function indexText(cohort: Cohort): string {
  const scores = ranked(cohort);
  if (scores.length === 0) return 'There are no results yet. Add some with "doclift import" or "doclift scan".';
  const fetched = scores.some(({ discovery }) => discovery !== null);
  const needed = scores.some(({ completeness }) => completeness !== null);
  const masked = scores.some(({ twins }) => twins > 0);
  const browsed = scores.some(({ readingCost }) => readingCost !== null);
  const rows = scores.map((api) => [
    api.api,
    api.provisional.length > 0 ? "provisional" : (api.grade ?? NONE),
    fixed(api.score),
    ...(browsed ? [api.readingCost?.toLocaleString("en-US") ?? NONE] : []),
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
    ...(browsed ? ["Reading cost"] : []),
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
    ...(browsed
      ? ["Reading cost is the median of the characters read to pass a task, and is no part of the score."]
      : []),
    ...provisionalLines(scores),
    ...cohort.notices,
  ].join("\n");
}
