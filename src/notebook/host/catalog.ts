import type { Workspace } from "../../records/workspace.js";
import { messageOf } from "../../util/errors.js";
import type { Notebook } from "../notebook.js";
import type { Analysis } from "../run.js";
import { scaffoldNotebook } from "../scaffold.js";
import { listAnalyses } from "./analyses.js";

/** What a study asks, or why its notebook does not load. */
export type StudyEntry = { name: string } & (
  | { title: string; question: string | undefined; parameters: NonNullable<Notebook["parameters"]> }
  | { problem: string }
);

async function describe({ name, load }: Analysis): Promise<StudyEntry> {
  try {
    const { title, question, parameters = {} } = await load();
    return { name, title, question, parameters };
  } catch (error) {
    return { name, problem: messageOf(error) };
  }
}

/** The built-in studies, and then the workspace's own. It loads each notebook, and so runs its top-level code. */
export async function listStudies(workspace: Workspace): Promise<StudyEntry[]> {
  const studies: StudyEntry[] = [];
  for (const analysis of listAnalyses(workspace)) studies.push(await describe(analysis));
  return studies;
}

/** Starts a notebook in the workspace's analyses/, and returns its path. */
export function newStudy(workspace: Workspace, name: string): string {
  const taken = ["new", "list", ...listAnalyses(workspace).map((analysis) => analysis.name.toLowerCase())];
  return scaffoldNotebook(workspace, name, taken);
}
