import { basename } from "node:path";
import type { Cohort } from "../score/cohort.js";
import { type Cells, code, details, facts, type Inline, md, type NotebookPage, note, verdict } from "./cells.js";
import { MissingData } from "./notebook.js";
import { inlineText } from "./prose.js";
import type { StudyRun } from "./run.js";
import { linesAround } from "./source.js";

export function modelLine(model: string | null): Inline {
  return md`Reference model: **${model ?? "none"}**`;
}

function setback({ error, problem, source }: StudyRun): Cells {
  if (error instanceof MissingData) {
    return [verdict("Not enough data", error.reason, "unsure"), code(error.command, { label: "To supply it, run" })];
  }
  if (!problem) return undefined;
  return [
    verdict("This study stopped with an error", undefined, "bad"),
    code(problem.message),
    source && problem.line !== undefined && code(linesAround(source, problem.line), { label: basename(source.path) }),
  ];
}

/** What stopped a run, and where. */
export function describeProblem({ name, problem, source, error }: StudyRun): string {
  if (error instanceof MissingData) return `The study ${name} lacks data. ${error.message}`;
  const place = source && problem?.line !== undefined ? ` at ${basename(source.path)}:${problem.line}` : "";
  return `The study ${name} stopped${place}: ${problem?.message}`;
}

export function studyPage(run: StudyRun): NotebookPage {
  const parameters = Object.entries(run.parameters).map(([name, value]) => [name, String(value ?? "not set")]);
  return {
    title: run.title,
    lead: run.question,
    cells: [
      setback(run),
      run.verdict !== run.cells[0] && run.verdict,
      run.cells,
      run.problem && run.cells.length > 0 && note("The study stopped here.", "bad"),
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
      run.source &&
        details(
          `The notebook's source, ${basename(run.source.path)}`,
          code(run.source.text.trimEnd(), { language: "ts" }),
        ),
    ],
  };
}

/** A run as `--json` prints it and the report publishes it. The notebook's own result is at the top level. */
export function studyJson(run: StudyRun, { model, simulated, notices }: Cohort): object {
  const { name, title, status, snapshot, seed, parameters, problem } = run;
  const conclusion = run.verdict && {
    headline: run.verdict.headline,
    explanation: inlineText(run.verdict.explanation),
  };
  const record = {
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
    ...(problem && { problem: problem.message }),
  };
  // A result's own field of the same name must not change what the run says of itself.
  return { ...record, ...run.result, ...record };
}
