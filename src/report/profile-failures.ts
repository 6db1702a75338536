import { type Cells, code, details, md, quote, sideBySide } from "../notebook/cells.js";
import { groupBy } from "../records/collections.js";
import { count, excerpt } from "../records/text.js";
import type { Cohort, ScoredApi } from "../score/cohort.js";
import { guardFor } from "../score/score.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { shortQuote } from "./labels.js";

export interface Failure {
  api: string;
  task: string;
  question: string | null;
  expected: string | null;
  answer: string | null;
  reason: string | null;
  doc: string | null;
}

const MOST_SHOWN = 300;
const LONGEST_TEXT = 1500;
const FAILURES = `
  SELECT api, task, question, expected, answer, reason, left(doc, 2000) AS doc FROM cells
  SEMI JOIN (
    SELECT unnest(from_json($1, '[{"scan": "VARCHAR", "api": "VARCHAR", "replicate": "INTEGER"}]'), recursive := true)
  ) USING (scan, api, replicate)
  WHERE model = $2 AND condition = 'open' AND outcome = 'fail'
  ORDER BY api, task`;

/** The reference run; for an API without a score, the reference model's first. */
function shownRun({ results, score }: ScoredApi, model: string | null): number | undefined {
  return score.referenceRun ?? results.runs.find((run) => run.model === model && run.condition === "open")?.replicate;
}

export async function loadFailures(snapshot: Snapshot, cohort: Cohort): Promise<Map<string, Failure[]>> {
  const runs = cohort.apis.map((api) => ({
    scan: api.scan.id,
    api: api.score.api,
    replicate: shownRun(api, cohort.model),
  }));
  return groupBy(
    await snapshot.query<Failure>(FAILURES, [JSON.stringify(runs), cohort.options.model]),
    ({ api }) => api,
  );
}

function clipped(text: string): string {
  return text.length <= LONGEST_TEXT ? text : `${text.slice(0, LONGEST_TEXT).toWellFormed()}…`;
}

function failureCells({ task, question, expected, answer, reason, doc }: Failure): Cells {
  const evidence = [
    question !== null && md`${clipped(question)}`,
    sideBySide(
      [
        expected !== null && code(clipped(expected), { label: "Expected" }),
        answer !== null && code(clipped(answer) || "(empty)", { label: "Answered" }),
        reason !== null && md`${clipped(reason)}`,
      ],
      doc !== null && quote(shortQuote(doc), "From the docs that were shown"),
    ),
  ];
  const recorded = [question, expected, answer, doc].some((text) => text !== null);
  return details(
    [md`\`${task}\``, " ", excerpt(question ?? "", 100)],
    recorded ? evidence : md`These results hold no question, answer or docs.`,
  );
}

function listed(failures: Failure[]): Cells {
  return [
    failures.slice(0, MOST_SHOWN).map(failureCells),
    failures.length > MOST_SHOWN &&
      md`These are the first ${MOST_SHOWN} of ${failures.length}. \`doclift sql\` finds the rest in the \`cells\` view.`,
  ];
}

export function failuresCells(api: ScoredApi, cohort: Cohort, failures: Failure[]): Cells {
  const run = shownRun(api, cohort.model);
  if (run === undefined) return undefined;
  const { standings } = guardFor(api.results, cohort.options);
  const known = new Set(api.results.tasks.filter((_, at) => standings[at] === "known").map(({ id }) => id));
  const eligible = new Set(api.results.tasks.filter((_, at) => standings[at] === "eligible").map(({ id }) => id));
  const scored = api.score.status === "scored";
  const missed = failures.filter(({ task }) => (scored ? eligible.has(task) : !known.has(task)));
  const broken = failures.filter(({ task }) => known.has(task));
  return [
    md`## Failed tasks`,
    scored
      ? md`In the reference run (replicate ${run}), ${cohort.model} failed ${missed.length} of the
        ${count(eligible.size, "eligible task")} with the docs in front of it.`
      : md`With the docs in front of it (replicate ${run}), ${cohort.model} failed ${count(missed.length, "task")} that no
        model was seen to know. They count towards no score.`,
    listed(missed),
    broken.length > 0 && [
      md`### Known without the docs, failed with them

      Some model passed these closed-book, so they do not count towards the score.`,
      listed(broken),
    ],
  ];
}
