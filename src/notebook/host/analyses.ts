import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Workspace } from "../../records/workspace.js";
import { didYouMean, InputError } from "../../util/errors.js";
import { listFolder, readBytes } from "../../util/files.js";
import { packageRoot } from "../../util/package.js";
import type { Notebook } from "../notebook.js";
import type { Analysis } from "../run.js";
import type { NotebookFile } from "../source.js";
import { runApart } from "./apart.js";
import { loadNotebook } from "./load.js";

const READING_ORDER = ["fame", "lift", "calibration", "reliability", "sensitivity", "tasks", "experiments", "degrade"];
const NOTEBOOK_FILE = /^(?!_).*(?<!\.d|\.test)\.m?[jt]s$/;
const nameOf = (path: string): string => basename(path, extname(path));
const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

function notebooksIn(folder: string): string[] {
  const paths = listFolder(folder).map((file) => join(folder, file));
  return paths.filter((path) => NOTEBOOK_FILE.test(basename(path)) && isFile(path));
}

function sourceAt(path: string): NotebookFile {
  const text = readBytes(path).toString("utf8");
  return { path: realpathSync(path), text };
}

function ownAnalysis(path: string): Analysis {
  const [name, source] = [nameOf(path), sourceAt(path)];
  return {
    name,
    source,
    own: true,
    load: () => loadNotebook(source.path),
    runApart: (inputs) => runApart(name, source, inputs),
  };
}

/** The studies that come with doclift run compiled wherever this file does. */
function builtIn(): Analysis[] {
  const runnable = (path: string): string =>
    fileURLToPath(new URL(`../../../analyses/${nameOf(path)}${extname(import.meta.url)}`, import.meta.url));
  const load = async (path: string): Promise<Notebook> => (await import(pathToFileURL(runnable(path)).href)).default;
  return notebooksIn(join(packageRoot(), "analyses"))
    .filter((path) => existsSync(runnable(path)))
    .map((path) => ({ name: nameOf(path), source: sourceAt(path), load: () => load(path) }));
}

/** The built-in studies, and then the workspace's own. An own one replaces its namesake. */
export function listAnalyses(workspace: Workspace): Analysis[] {
  const supplied = builtIn();
  // doclift's own folder is a workspace too, whose notebooks are the built-in ones.
  const own = notebooksIn(join(workspace.root, "analyses"))
    .map(ownAnalysis)
    .filter(({ source }) => !supplied.some((each) => each.source?.path === source?.path));
  const place = ({ name }: Analysis): number => [...READING_ORDER, name].indexOf(name);
  const byName = new Map([...supplied, ...own].map((analysis) => [analysis.name, analysis]));
  return [...byName.values()].sort((a, b) => place(a) - place(b));
}

/** A study by its name, or by its path from the current folder or the workspace. */
export function findAnalysis(workspace: Workspace, wanted: string): Analysis {
  const analyses = listAnalyses(workspace);
  const named = analyses.find(({ name }) => name === wanted);
  if (named) return named;
  const places = [wanted, join(workspace.root, wanted), join(workspace.root, "analyses", wanted)];
  const path = /\.m?[jt]s$/.test(wanted) ? places.find(isFile) : undefined;
  if (path) return ownAnalysis(realpathSync(path));
  const names = analyses.map(({ name }) => name);
  throw new InputError(
    `There is no study "${wanted}".${didYouMean(wanted, names)} The studies are: ${names.join(", ")}. "doclift study new NAME" starts another.`,
  );
}
