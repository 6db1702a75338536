import { type Cells, facts, figures, md, note, type Page } from "../notebook/cells.js";
import { table } from "../notebook/table.js";
import { count, fixed, NONE, percent } from "../records/text.js";
import type { Cohort, ScoredApi } from "../score/cohort.js";
import { isValidRun, passShare, taskWeight } from "../score/runs.js";
import { type ApiScore, guardFor } from "../score/score.js";
import { type Failure, failuresCells } from "./profile-failures.js";

function keyFigures(api: ApiScore): Cells {
  const parts =
    api.discovery === null
      ? "comprehension alone: no docs were fetched"
      : `discovery ${fixed(api.discovery, 0)}, comprehension ${fixed(api.comprehension)}`;
  const split = `gain ${fixed(api.gain, 2)}, harm ${fixed(api.harm, 2)}`;
  return figures(
    { label: "Grade", value: api.grade ?? NONE, detail: api.status },
    { label: "Score", value: fixed(api.score), detail: api.score === null ? undefined : parts },
    { label: "Raw", value: fixed(api.raw), detail: "known tasks included" },
    { label: "Fame", value: percent(api.fame, 0), detail: `${count(api.known, "task")} known without the docs` },
    { label: "Lift", value: fixed(api.lift, 2), detail: api.lift === null ? "too little to measure" : split },
  );
}

function runsCells({ results, score }: ScoredApi, { options }: Cohort): Cells {
  const guard = guardFor(results, options);
  const weights = results.tasks.map((task, at) =>
    guard.standings[at] === "eligible" ? taskWeight(task, options.instrument) : 0,
  );
  const rows = results.runs.map((run) => {
    const tally = (outcome: string): number => run.outcomes.filter((each) => each === outcome).length;
    const open = run.condition === "open";
    const valid = open && isValidRun(run, guard);
    const reference = run.model === options.model && run.replicate === score.referenceRun;
    return {
      Model: run.model,
      Condition: `${run.condition}-book`,
      Replicate: run.replicate,
      Passed: tally("pass"),
      Failed: tally("fail"),
      Invalid: tally("invalid"),
      Comprehension: valid && score.status === "scored" ? 100 * passShare(run, weights) : null,
      Run: open ? (valid ? (reference ? "reference run" : "valid") : "invalid, not scored") : "",
    };
  });
  return [
    md`## Runs

    Of ${count(score.tasks, "task")}, ${score.eligible} are eligible, ${score.known} were known without the docs and
    ${score.unknown} lack a valid closed-book answer. The reference model has ${count(score.validRuns, "valid run")} and
    ${count(score.invalidRuns, "invalid run")}.`,
    table(rows, { download: false }),
  ];
}

function receiptCells({ scan, score }: ScoredApi): Cells {
  return [
    md`## Receipt`,
    facts({
      Scan: `${scan.id}, ${scan.createdAt.slice(0, 10)}`,
      Surface: scan.stamp.surface,
      Instrument: `${scan.stamp.instrument} (doclift ${scan.stamp.doclift})`,
      "Models that count for the guard": score.guardModels.join(", ") || "none",
      "Probe digest": scan.stamp.digest && md`\`${scan.stamp.digest}\``,
    }),
  ];
}

export function profilePage(api: ScoredApi, cohort: Cohort, failures: Failure[]): Page {
  const { score } = api;
  return {
    title: score.api,
    cells: [
      keyFigures(score),
      score.reason !== null && note(md`**No score.** ${score.reason}`),
      failuresCells(api, cohort, failures),
      api.results.runs.length > 0 && runsCells(api, cohort),
      receiptCells(api),
    ],
  };
}
