import { resolve } from "node:path";
import { checkOutput } from "../../records/output.js";
import { scratchPath } from "../../records/scratch.js";
import type { Workspace } from "../../records/workspace.js";
import { type Cohort, type Selection, scoreCohort } from "../../score/cohort.js";
import { withSnapshot } from "../../snapshot/snapshot.js";
import { writeFileAtomic } from "../../util/files.js";
import type { Progress } from "../../util/progress.js";
import { standaloneHtml } from "../render/standalone.js";
import { type Analysis, runStudy, type StudyInputs, type StudyRun } from "../run.js";
import { modelLine, studyPage } from "../study-page.js";
import { findAnalysis } from "./analyses.js";

export interface StudyOptions extends Selection {
  /** By default the settings', else 1. */
  seed?: number | undefined;
  /** Values for the parameters that the study declares. */
  parameters?: StudyInputs["parameters"];
  /** Where the page goes. By default it is .doclift/studies/NAME.html. */
  out?: string | undefined;
  progress?: Progress | undefined;
}

export interface WrittenStudy {
  /** A study that fails or lacks data says so in its `status`, and still has a page. */
  run: StudyRun;
  cohort: Cohort;
  html: string;
  /** The page's path. */
  page: string;
}

/** A notebook can read any file, so its inputs cannot be listed. */
const STUDY_PAGE = {
  what: "a page that doclift wrote",
  pattern: /^<!doctype html>\s<html lang="en">.*<main id="content">/s,
};

export function writePage(
  workspace: Workspace,
  analysis: Analysis,
  options: StudyOptions,
  watching: Pick<StudyInputs, "onFile" | "signal"> = {},
): Promise<WrittenStudy> {
  if (options.out !== undefined) checkOutput("--out", options.out, { only: STUDY_PAGE });
  const { seed, parameters, progress } = options;
  return withSnapshot(workspace, async (snapshot) => {
    const cohort = await scoreCohort(snapshot, options);
    const run = await runStudy(analysis, { snapshot, cohort, seed, parameters, progress, ...watching });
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

/** Runs a study, given its name or its notebook's path, and writes its page outside `reports/`. */
export async function writeStudy(
  workspace: Workspace,
  name: string,
  options: StudyOptions = {},
): Promise<WrittenStudy> {
  return writePage(workspace, findAnalysis(workspace, name), options);
}
