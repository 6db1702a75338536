import { messageOf } from "../records/errors.js";
import type { Cohort } from "../score/cohort.js";
import { type Cells, code, facts, type Inline, md, type Page, verdict } from "./cells.js";
import { MissingData } from "./notebook.js";
import { inlineText } from "./prose.js";
import type { StudyRun } from "./run.js";

export function modelLine(model: string | null): Inline {
  return md`Reference model: **${model ?? "none"}**`;
}

function setback({ status, error }: StudyRun): Cells {
  if (error instanceof MissingData) {
    return [verdict("Not enough data", error.reason, "unsure"), code(error.command, { label: "To supply it, run" })];
  }
  return status === "failed" && [verdict("This study stopped with an error", undefined, "bad"), code(messageOf(error))];
}

export function studyPage(run: StudyRun): Page {
  const parameters = Object.entries(run.parameters).map(([name, value]) => [name, String(value ?? "not set")]);
  return {
    title: run.title,
    lead: run.question,
    cells: [
      run.verdict !== run.cells[0] && run.verdict,
      run.cells,
      setback(run),
      md`## How this was computed`,
      facts({
        Study: md`\`${run.name}\``,
        Snapshot: md`\`${run.snapshot}\``,
        Seed: run.seed,
        Parameters:
          parameters.length === 0
            ? "none"
            : parameters.map(([name, value], at) => [at > 0 && "; ", `${name} = ${value}`]),
      }),
    ],
  };
}

/** A run as `--json` prints it and the report publishes it. The notebook's own result is at the top level. */
export function studyJson(run: StudyRun, { model, simulated, notices }: Cohort): object {
  const { name, title, status, snapshot, seed, parameters, error } = run;
  const conclusion = run.verdict && {
    headline: run.verdict.headline,
    explanation: inlineText(run.verdict.explanation),
  };
  return {
    study: name,
    title,
    status,
    model,
    simulated,
    notices,
    snapshot,
    seed,
    parameters,
    conclusion: conclusion ?? null,
    ...(status !== "done" && { problem: messageOf(error) }),
    ...run.result,
  };
}
