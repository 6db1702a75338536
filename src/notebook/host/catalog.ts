import type { Workspace } from "../../records/workspace.js";
import { messageOf } from "../../util/errors.js";
import type { Notebook } from "../notebook.js";
import type { Analysis } from "../run.js";
import { scaffoldNotebook } from "../scaffold.js";
import { listAnalyses } from "./analyses.js";

/** What a study asks, or why its notebook does not load. An `unread` one was not loaded, and only its name is known. */
export type StudyEntry = { name: string; unread?: true } & (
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

const unread = ({ name }: Analysis): StudyEntry => ({
  name,
  title: name,
  question: undefined,
  parameters: {},
  unread: true,
});

/** The built-in studies, and then the workspace's own. Loading those runs their code, unless `notebooks` is false. */
export async function listStudies(
  workspace: Workspace,
  { notebooks = true }: { notebooks?: boolean | undefined } = {},
): Promise<StudyEntry[]> {
  const studies: StudyEntry[] = [];
  for (const analysis of listAnalyses(workspace)) {
    studies.push(analysis.own && !notebooks ? unread(analysis) : await describe(analysis));
  }
  return studies;
}

/** Starts a notebook in the workspace's analyses/, and returns its path. */
export function newStudy(workspace: Workspace, name: string): string {
  const taken = ["new", "list", ...listAnalyses(workspace).map((analysis) => analysis.name.toLowerCase())];
  return scaffoldNotebook(workspace, name, taken);
}
