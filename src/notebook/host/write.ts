import { resolve } from "node:path";
import type { Context } from "../../../scripts/cli/context.js";
import { checkOutput } from "../../records/output.js";
import { scratchPath } from "../../records/scratch.js";
import type { Workspace } from "../../records/workspace.js";
import { type Cohort, type Selection, scoreCohort } from "../../score/cohort.js";
import { withSnapshot } from "../../snapshot/snapshot.js";
import { DocliftError } from "../../util/errors.js";
import { writeFileAtomic } from "../../util/files.js";
import { standaloneHtml } from "../render/standalone.js";
import { cellsText } from "../render/terminal.js";
import { type Analysis, runStudy, type StudyInputs, type StudyRun } from "../run.js";
import { describeProblem, modelLine, studyJson, studyPage } from "../study-page.js";
import { findAnalysis } from "./analyses.js";

export interface StudyOptions extends Selection {
  seed?: number;
  fame?: string;
  param?: Record<string, string>;
  out?: string;
}

interface Written {
  run: StudyRun;
  cohort: Cohort;
  html: string;
  page: string;
}

/** A notebook can read any file, so its inputs cannot be listed. */
const STUDY_PAGE = {
  what: "a page that doclift wrote",
  pattern: /^<!doctype html>\s<html lang="en">.*<main id="content">/s,
};

/** Runs a study and writes its page, outside `reports/`. */
export function writeStudy(
  context: Context,
  workspace: Workspace,
  analysis: Analysis,
  options: StudyOptions,
  watching: Pick<StudyInputs, "onFile" | "signal"> = {},
): Promise<Written> {
  if (options.out !== undefined) checkOutput("--out", options.out, { only: STUDY_PAGE });
  const parameters = { ...options.param, ...(options.fame !== undefined && { fame: options.fame }) };
  return withSnapshot(workspace, async (snapshot) => {
    const cohort = await scoreCohort(snapshot, options);
    const run = await runStudy(analysis, {
      snapshot,
      cohort,
      seed: options.seed,
      parameters,
      progress: context.progress,
      ...watching,
    });
    watching.signal?.throwIfAborted();
    const html = await standaloneHtml(studyPage(run), {
      context: ["Study", modelLine(cohort.model)],
      notices: cohort.notices,
    });
    const page = resolve(options.out ?? scratchPath(workspace, "studies", `${run.name}.html`));
    writeFileAtomic(page, html);
    return { run, cohort, html, page };
  });
}

export async function studyOnce(context: Context, name: string, options: StudyOptions): Promise<void> {
  const workspace = context.workspace();
  const { run, cohort, page } = await writeStudy(context, workspace, findAnalysis(workspace, name), options);
  const json = { ...studyJson(run, cohort), page };
  if (run.status !== "done") {
    const failure = {
      message: describeProblem(run),
      exitCode: run.error instanceof DocliftError ? run.error.exitCode : 2,
    };
    if (context.json) context.print({ ...json, error: failure }, () => "");
    throw new DocliftError(failure.message, failure.exitCode as 1 | 2 | 3, { cause: run.error });
  }
  const heading = `${run.title}\nReference model: ${cohort.model ?? "none"}`;
  const findings = (): string => cellsText([run.summary, run.verdict]);
  context.print(json, () => [heading, findings(), ...cohort.notices, `Page: ${page}`].filter(Boolean).join("\n\n"));
}
