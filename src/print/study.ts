import type { StudyEntry } from "../notebook/host/catalog.js";
import type { WrittenStudy } from "../notebook/host/write.js";
import { cellsText } from "../notebook/render/terminal.js";
import { describeProblem, studyJson } from "../notebook/study-page.js";
import { DocliftError } from "../util/errors.js";

export function entryText(study: StudyEntry): string {
  if ("problem" in study) return `${study.name} does not load: ${study.problem}`;
  if (study.unread) return `${study.name}: this workspace's own code, which was not run.`;
  const lines = Object.entries(study.parameters).map(
    ([key, each]) => `  --param ${key}=${each.default ?? (each.file ? "FILE" : "TEXT")}  ${each.description}`,
  );
  return [`${study.name}: ${study.question ?? study.title}`, ...lines].join("\n");
}

export const writtenJson = ({ run, cohort, page }: WrittenStudy): object => ({ ...studyJson(run, cohort), page });

export function writtenText({ run, cohort, page }: WrittenStudy): string {
  const heading = `${run.title}\nReference model: ${cohort.model ?? "none"}`;
  const findings = cellsText([run.summary, run.verdict]);
  return [heading, findings, ...cohort.notices, `Page: ${page}`].filter(Boolean).join("\n\n");
}

/** Why a study that is not done stopped. */
export function studyError({ run }: WrittenStudy): DocliftError {
  const exitCode = run.error instanceof DocliftError ? run.error.exitCode : 2;
  return new DocliftError(describeProblem(run), exitCode, { cause: run.error });
}
